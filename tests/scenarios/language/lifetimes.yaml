- name: "an operand lives as long as its operation"
  script: |
    import gc


    class T:
        dead = 0

        def __del__(self):
            T.dead += 1

        def __eq__(self, other):
            gc.collect()
            print("==", T.dead, end="; ")
            return True

        def __lt__(self, other):
            gc.collect()
            print("<", T.dead, end="; ")
            return True


    def numbers():
        gc.collect()
        print("next", T.dead, end="; ")
        yield 1


    for form in "T() in numbers()", "T() in map(abs, numbers())", "(T(), T()) < (1, 2)", "[T(), T()] == [1, 2]", "T() in (1, T())":
        gc.collect()
        T.dead = 0
        print(eval(form))
  stdout: |
    next 0; == 0; True
    next 0; == 0; True
    == 0; == 0; False
    == 0; == 0; True
    == 0; True
- name: "a template's converter may outlive its substitution"
  script: |
    import string

    kept = []


    class Pattern:
        def sub(self, replace, text):
            kept.append(replace)
            return text


    class Text(string.Template):
        pass


    template = Text("$a")
    pattern = Text.pattern
    match = pattern.match("$a")
    Text.pattern = Pattern()
    print(template.substitute(a=1), template.substitute({"a": 2}))
    Text.pattern = pattern
    print([replace(match) for replace in kept])
  stdout: |
    $a $a
    ['1', '2']
- name: "sumprod holds one factor while it gets the other"
  script: |
    import gc
    import math


    class Factor:
        def __del__(self):
            print("finalised")

        def __mul__(self, other):
            print("multiplied")
            return other


    def collecting():
        gc.collect()
        yield 2


    print(math.sumprod((Factor() for _ in "a"), collecting()) + gc.collect() * 0)
  stdout: |
    multiplied
    finalised
    2
