"""A plain value of any stored type, so that a seed has every field, however rare it is in play."""

from msgspec import inspect

_BY_NAME = {"kind": "heat", "side": "red", "color": "#102030", "radius": 9.0}


def example_of(kind):
    """Its times are 0, and its player is the first."""
    return _example(inspect.type_info(kind), "")


def _example(kind, name):
    match kind:
        case inspect.UnionType():
            return _example(kind.types[0], name)
        case inspect.StructType():
            fields = {each.encode_name: _example(each.type, each.name) for each in kind.fields}
            fields = ({kind.tag_field: kind.tag} if kind.tag else {}) | fields
            return list(fields.values()) if kind.array_like else fields
        case inspect.TupleType():
            return [_example(each, name) for each in kind.item_types]
        case inspect.CollectionType():
            return [_example(kind.item_type, name)]
        case inspect.DictType():
            return {_example(kind.key_type, name): _example(kind.value_type, name)}
        case inspect.BoolType():
            return True
        case inspect.IntType():
            return 0
        case inspect.FloatType():
            return _BY_NAME.get(name, 0.0)
    return _BY_NAME.get(name, "a")
