package eval

// An outcome is the end of a function's body as an expression, which is quicker than a
// return statement.
type outcome struct {
	value operand
	at    site // noSite for the None of a body that just ends.
}

// maxChoices is how deep splitOutcome nests the tests that choose between returns.
const maxChoices = 3

// splitOutcome takes from the end of a body the statements that only choose what to return. If
// there are none, the outcome has no value.
func splitOutcome(body block, choices int) (block, outcome) {
	var end outcome
	for ; len(body) > 0; body, choices = body[:len(body)-1], choices-1 {
		switch last := body[len(body)-1]; s := last.stmt.(type) {
		case *returnStmt:
			end = outcome{s.value, last.site}
			continue
		case *plainIf:
			if choices < 0 {
				break
			}
			rest, yes := splitOutcome(s.body, choices-1)
			more, no := splitOutcome(s.orElse, choices-1)
			if len(s.orElse) == 0 {
				no = end
			}
			if len(rest)+len(more) == 0 && yes.value.node != nil && no.value.node != nil {
				end = outcome{operandOf(&choice{s.test, yes, no}), last.site}
				continue
			}
		}
		break
	}
	return body, end
}

// A choice is "if test: return yes", followed by "return no".
type choice struct {
	test    cond
	yes, no outcome
}

func (n *choice) eval(f *frame) (Value, error) {
	ok, err := n.test.test(f)
	if err != nil {
		return Value{}, err
	}
	chosen := &n.no
	if ok {
		chosen = &n.yes
	}
	f.site = chosen.at
	if v := chosen.value.peek(f); v.Present() {
		return v, nil
	}
	return chosen.value.node.eval(f)
}
