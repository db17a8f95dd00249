package gopy

// TemplateOf returns the Template in a session's Config.
func TemplateOf(s *Session) *Template { return s.config.Template }
