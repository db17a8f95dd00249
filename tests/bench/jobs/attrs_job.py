import attrs

@attrs.define(order=True)
class Part:
    name: str = attrs.field(validator=attrs.validators.instance_of(str))
    weight: float = attrs.field(converter=float, validator=attrs.validators.gt(0))
    tags: list = attrs.Factory(list)

parts = [Part(f"p{i * 7919 % 5003}", i % 40 + 1, ["a"]) for i in range(15000)]
heavier = [attrs.evolve(part, weight=part.weight * 2) for part in sorted(parts)]
print(heavier[77], sum(attrs.asdict(part)["weight"] for part in heavier))
