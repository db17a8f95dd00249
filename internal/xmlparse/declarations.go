package xmlparse

import "strings"

// A state says what may come next in the prolog.
type state uint8

const (
	beforeDoctype state = iota
	afterDoctype
	inSubset
	sectionKeyword
	includeBracket
	ignoreBracket
	ignoring

	doctypeName
	doctypeID
	doctypeSubset
	doctypeClose

	entityName
	entityDefinition
	entityNotation
	entityNotationName
	notationName
	notationID
	publicLiteral
	systemLiteral
	declarationClose

	attlistElement
	attributeName
	attributeType
	notationChoices
	choice
	afterChoice
	attributeDefault
	fixedValue

	elementName
	elementModel
	particle
	afterParticle
)

// A declaration is the one that is being read.
type declaration struct {
	state    state
	event    Event // What will report it.
	includes int   // The INCLUDE sections that are open.
	entity         // Its name and identifiers, whether or not it declares an entity.

	attribute, attributeType string
	groups                   []Particle // Those of a content model that are open.
	subset                   *entity    // The external one.
}

func (p *Parser) prologToken(kind token, s string) {
	d := &p.decl
	before, valid, handled := d.state, true, false
	switch {
	case kind == space:
	case kind == xmlDecl:
		p.fail(errMisplacedDecl)
	case kind == parameterRef:
		if d.state < inSubset {
			p.fail(errParameterRef)
		}
		handled = p.parameterReference(s)
	case (kind == comment || kind == instruction) && d.state <= inSubset:
		p.contentToken(kind, s)
		return
	case d.state <= ignoring:
		valid = p.betweenDeclarations(kind, s)
	case d.state <= doctypeClose:
		valid = p.doctypeToken(kind, s)
		handled = s == ">" && p.sink.Wants(EndDoctype)
	case d.state <= declarationClose:
		valid = p.entityToken(kind, s)
	case d.state <= fixedValue:
		valid = p.attlistToken(kind, s)
	default:
		valid = p.modelToken(kind, s)
	}
	if !valid {
		p.fail(errSyntax)
	}
	if !handled && (max(before, d.state) < doctypeName || !p.isReported()) {
		p.emit(Default, textArg(s))
	}
}

func (p *Parser) isReported() bool {
	e := p.decl.event
	return p.sink.Wants(e) && (!p.dtd.skipping || e != EntityDecl && e != AttlistDecl)
}

func (p *Parser) begin(s state, e Event) {
	p.decl.state, p.decl.event, p.decl.entity = s, e, entity{base: p.Base}
}

func (p *Parser) betweenDeclarations(kind token, s string) bool {
	switch d := &p.decl; {
	case d.state == beforeDoctype && s == "<!DOCTYPE":
		p.begin(doctypeName, StartDoctype)
	case d.state == sectionKeyword && s == "INCLUDE":
		d.state = includeBracket
	case d.state == sectionKeyword && s == "IGNORE":
		d.state = ignoreBracket
	case d.state == includeBracket && s == "[":
		d.state, d.includes = inSubset, d.includes+1
	case d.state == ignoreBracket && s == "[":
		d.state = ignoring
	case d.state == ignoring:
		d.state = inSubset
	case d.state != inSubset:
		return false
	case s == "<!ENTITY":
		p.begin(entityName, EntityDecl)
	case s == "<!NOTATION":
		p.begin(notationName, NotationDecl)
	case s == "<!ATTLIST":
		p.begin(attlistElement, AttlistDecl)
	case s == "<!ELEMENT":
		p.begin(elementName, ElementDecl)
	case s == "]" && p.role == document && len(p.frames) == 0:
		p.begin(doctypeClose, StartDoctype)
	case kind == sectionOpen && p.role == externalSubset:
		d.state = sectionKeyword
	case kind == sectionClose && d.includes > 0:
		d.includes--
	default:
		return false
	}
	return true
}

func (p *Parser) doctypeToken(kind token, s string) bool {
	switch d := &p.decl; {
	case d.state == doctypeName:
		d.name, d.state = p.join(s), doctypeID
		return kind == word
	case s == ">":
		if d.state != doctypeClose {
			p.emit(StartDoctype, nameArg(d.name), d.system, d.public, flagArg(false))
		}
		p.readExternalSubset()
		p.emit(EndDoctype)
		d.state = afterDoctype
	case s == "[" && d.state != doctypeClose:
		p.emit(StartDoctype, nameArg(d.name), d.system, d.public, flagArg(true))
		d.state = inSubset
	default:
		return d.state == doctypeID && p.beginIdentifier(s)
	}
	return true
}

func (p *Parser) readExternalSubset() {
	subset := p.decl.subset
	if subset == nil && p.foreignDTD {
		subset = &entity{base: p.Base}
	}
	if subset != nil && p.ParameterEntities != Never && p.offer(subset) && p.dtd.wasRead {
		p.dtd.hasReferences = true
		p.notStandalone()
	}
	p.decl.subset, p.foreignDTD = nil, false
}

func (p *Parser) beginContent() {
	if p.decl.state > afterDoctype {
		p.fail(errSyntax)
	}
	p.readExternalSubset()
	p.phase = content
}

func (p *Parser) beginIdentifier(s string) bool {
	if p.decl.state = systemLiteral; s == "PUBLIC" {
		p.decl.state = publicLiteral
	}
	return s == "PUBLIC" || s == "SYSTEM"
}

// isSimple reports whether a token can name an entity or a notation.
func (p *Parser) isSimple(kind token, s string) bool {
	return kind == word && (!p.Namespaces || p.find(s, ':') == len(s))
}

// entityToken reads the declarations of entities and notations, and any external identifier.
func (p *Parser) entityToken(kind token, s string) bool {
	switch d := &p.decl; {
	case d.state == entityName && s == "%" && !d.parameter:
		d.parameter = true
	case d.state == entityName || d.state == notationName:
		d.name = p.join(s)
		d.state++
		return p.isSimple(kind, s)
	case d.state == entityDefinition && kind == literal:
		if d.state = declarationClose; !p.dtd.skipping {
			d.text = p.entityValue(s)
			p.declareEntity()
		}
	case d.state == entityDefinition || d.state == notationID:
		return p.beginIdentifier(s)
	case d.state == publicLiteral && kind == literal:
		body := s[:len(s)-1]
		if end := p.skip(body, 1, publicParts); end < len(body) {
			p.failAt(errPublicID, end)
		}
		d.public, d.state = nameArg(p.join(p.attributeValue(body[1:], 1, true))), systemLiteral
	case d.state == systemLiteral && kind == literal:
		d.system = nameArg(p.join(s[1 : len(s)-1]))
		p.endIdentifier()
	case d.state == systemLiteral && s == ">" && d.event == NotationDecl && d.public.Kind != Absent:
		p.endIdentifier()
		d.state = inSubset
	case d.state == entityNotation && s == "NDATA" && !d.parameter:
		d.state = entityNotationName
	case d.state == entityNotationName && p.isSimple(kind, s):
		d.notation, d.state = nameArg(p.join(s)), declarationClose
		p.declareEntity()
	case d.state == entityNotation && s == ">":
		p.declareEntity()
		d.state = inSubset
	case d.state == declarationClose && s == ">":
		d.state = inSubset
	default:
		return false
	}
	return true
}

func (p *Parser) endIdentifier() {
	switch d := &p.decl; d.event {
	case StartDoctype:
		d.state, d.subset = doctypeSubset, &entity{base: d.base, system: d.system, public: d.public}
		if p.dtd.hasReferences = true; p.ParameterEntities == Never {
			p.notStandalone()
		}
	case NotationDecl:
		d.state = declarationClose
		p.emit(NotationDecl, nameArg(d.name), d.base, d.system, d.public)
	default:
		d.state = entityNotation
	}
}

func (p *Parser) declareEntity() {
	e, table := p.decl.entity, &p.dtd.general
	if e.parameter {
		table = &p.dtd.parameters
	}
	if p.dtd.skipping || (*table)[e.name] != nil || !e.parameter && predefined(e.name) != "" {
		return
	}
	e.indirect = p.role != document || len(p.frames) > 0
	store(p, table, e.name, &e)
	var value Arg
	if e.system.Kind == Absent {
		value = textArg(e.text)
	}
	if e.notation.Kind == Absent || !p.emit(UnparsedEntityDecl, nameArg(e.name), e.base, e.system, e.public, e.notation) {
		p.emit(EntityDecl, nameArg(e.name), flagArg(e.parameter), value, e.base, e.system, e.public, e.notation)
	}
}

func (p *Parser) attlistToken(kind token, s string) bool {
	switch d := &p.decl; {
	case d.state == attlistElement && kind == word:
		d.name, d.state = p.join(s), attributeName
	case d.state == attributeName && s == ">":
		d.state = inSubset
	case d.state == attributeName && kind == word:
		d.attribute, d.state = p.join(s), attributeType
	case d.state == attributeType && s == "NOTATION":
		p.write(s)
		d.state = notationChoices
	case (d.state == attributeType || d.state == notationChoices) && s == "(", d.state == afterChoice && s == "|":
		p.write(s)
		d.state = choice
	case d.state == choice && (kind == word || kind == nameToken && p.scratch[0] == '('):
		p.write(s)
		d.state = afterChoice
	case d.state == afterChoice && s == ")", d.state == attributeType && isAttributeType(s):
		p.write(s)
		d.attributeType, d.state = p.take(), attributeDefault
	case d.state == attributeDefault && s == "#FIXED":
		d.state = fixedValue
	case d.state == attributeDefault && (s == "#IMPLIED" || s == "#REQUIRED"):
		p.declareAttribute("", s == "#REQUIRED")
	case d.state >= attributeDefault && kind == literal:
		p.declareAttribute(s, d.state == fixedValue)
	default:
		return false
	}
	return true
}

func isAttributeType(s string) bool {
	switch s {
	case "CDATA", "ID", "IDREF", "IDREFS", "ENTITY", "ENTITIES", "NMTOKEN", "NMTOKENS":
		return true
	}
	return false
}

func (p *Parser) declareAttribute(quoted string, required bool) {
	d := &p.decl
	if d.state = attributeName; p.dtd.skipping {
		return
	}
	var value Arg
	tokenized := d.attributeType != "CDATA"
	if quoted != "" {
		value = textArg(p.join(p.attributeValue(quoted[1:len(quoted)-1], 1, tokenized)))
	}
	p.pace.Advance(len(d.name)) // It is written once, and hashed for each attribute.
	e := p.dtd.elements[d.name]
	if e == nil {
		e = &elementType{}
		store(p, &p.dtd.elements, d.name, e)
	}
	if _, known := e.tokenized[d.attribute]; !known {
		if store(p, &e.tokenized, d.attribute, tokenized); quoted != "" {
			e.defaults = push(p, e.defaults, Attribute{Name: d.attribute, Value: value.Text})
		}
	}
	p.emit(AttlistDecl, nameArg(d.name), nameArg(d.attribute), textArg(d.attributeType), value, flagArg(required))
}

func quantifier(s string) int { return strings.IndexByte("?*+", s[len(s)-1]) + 1 }

func (p *Parser) modelToken(kind token, s string) bool {
	d := &p.decl
	group := &Particle{}
	if len(d.groups) > 0 {
		group = &d.groups[len(d.groups)-1]
	}
	mixed := group.Type == ModelMixed
	switch {
	case d.state == elementName && kind == word:
		d.name, d.state = p.join(s), elementModel
	case d.state == elementModel && s == "EMPTY":
		p.endParticle(Particle{Type: ModelEmpty})
	case d.state == elementModel && s == "ANY":
		p.endParticle(Particle{Type: ModelAny})
	case (d.state == elementModel || d.state == particle) && s == "(" && !mixed:
		d.groups, d.state = push(p, d.groups, Particle{Type: ModelSequence}), particle
	case d.state == particle && s == "#PCDATA" && len(d.groups) == 1 && group.Children == 0 && !mixed:
		group.Type, d.state = ModelMixed, afterParticle
	case d.state == particle && (kind == word || kind == quantified && !mixed):
		q := quantifier(s)
		p.endParticle(Particle{Type: ModelName, Quantifier: q, Name: p.join(s[:len(s)-min(q, 1)])})
	case d.state != afterParticle:
		return false
	case s == "|" && (group.Type != ModelSequence || group.Children == 1):
		if d.state = particle; !mixed {
			group.Type = ModelChoice
		}
	case s == "," && group.Type == ModelSequence:
		d.state = particle
	case s[0] == ')' && (!mixed || s == ")*" || s == ")" && group.Children == 0):
		var whole Particle
		d.groups, whole = pop(d.groups)
		whole.Quantifier = quantifier(s)
		p.endParticle(whole)
	default:
		return false
	}
	return true
}

func (p *Parser) endParticle(part Particle) {
	d := &p.decl
	if p.Model = push(p, p.Model, part); len(d.groups) > 0 {
		d.groups[len(d.groups)-1].Children++
		d.state = afterParticle
		return
	}
	p.emit(ElementDecl, nameArg(d.name), Arg{Kind: Model})
	p.Model, d.state = nil, declarationClose
}
