import pyparsing as pp

value = pp.Forward()
pair = pp.Group(pp.common.identifier + pp.Suppress("=") + value)
value <<= pp.common.number | pp.QuotedString('"') | pp.Group(pp.Suppress("[") + pp.DelimitedList(value) + pp.Suppress("]"))
settings = pp.Dict(pp.OneOrMore(pair)).ignore(pp.python_style_comment)
parsed = settings.parse_string("".join(f'key{i} = [{i}, 2.5, "text", [1, 2]]  # note\n' for i in range(400)), parse_all=True)
print(len(parsed), parsed["key7"].as_list())
