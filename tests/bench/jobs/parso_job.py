import parso

source = "".join(f"def f{i}(a, *rest, key=None):\n    if a > {i}:\n        return [x.y(key) for x in rest]  # note\n    print(f'{{a}}')\n" for i in range(400))
grammar = parso.load_grammar(version="3.12")
module = grammar.parse(source + "return (\n")
print(len(module.get_used_names()), [issue.message for issue in grammar.iter_errors(module)], module.get_code().startswith(source))
