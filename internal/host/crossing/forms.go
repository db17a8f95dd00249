package crossing

import "context"

// A Form is how the value of a call into a session reaches its host. Our commands need two that keep the order of a dict.
type Form uint8

// The forms.
const (
	AsGo   Form = iota
	AsJSON      // A json.RawMessage, as from gopy.CallJSON.
	AsRepr      // A string, or nil for None.
)

type formKey struct{}

// WithForm returns a context whose calls into a session give their values in that form. Calls back from a tool do not.
func WithForm(ctx context.Context, form Form) context.Context {
	return context.WithValue(ctx, formKey{}, form)
}

// FormOf returns what WithForm was given, or AsGo.
func FormOf(ctx context.Context) Form {
	form, _ := ctx.Value(formKey{}).(Form)
	return form
}
