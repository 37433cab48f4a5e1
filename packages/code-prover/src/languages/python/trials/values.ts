/** Python source that turns values into the JSON of a `Value`, and back. */
export const VALUES = `
MAX_YIELDS, MAX_PARTS, MAX_DEPTH = 200, 50000, 60
ATOMS = {
    "Decimal": (decimal.Decimal, lambda value: format(value, "f") if abs(value.adjusted()) < 400 else str(value), decimal.Decimal),
    "Fraction": (fractions.Fraction, str, fractions.Fraction),
    "complex": (complex, str, complex),
    "datetime": (datetime.datetime, datetime.datetime.isoformat, lambda text: datetime.datetime.fromisoformat(text.replace("Z", "+00:00"))),
    "date": (datetime.date, datetime.date.isoformat, datetime.date.fromisoformat),
    "timedelta": (datetime.timedelta, lambda value: str(value.total_seconds()), lambda text: datetime.timedelta(seconds=float(text))),
    "bytes": (bytes, bytes.hex, bytes.fromhex),
    "bytearray": (bytearray, bytearray.hex, bytearray.fromhex),
}


def unknown(name):
    return dict(kind="atom", type=name)


def iterated(items):
    return dict(kind="iterator", items=items + [unknown("more")] * (len(items) == MAX_YIELDS))


def fields_of(value):
    slots = [name for each in type(value).__mro__ for name in getattr(each, "__slots__", ()) if hasattr(value, name)]
    return {**{name: getattr(value, name) for name in slots}, **getattr(value, "__dict__", {})}


def wire(value, outer=(), left=None):
    left = left or [MAX_PARTS]
    left[0] -= 1
    name = type(value).__name__
    if isinstance(value, enum.Enum):
        member = wire(value.value) if isinstance(value, (int, str)) else name + "." + str(value.name)
        return dict(kind="atom", type=name, text=str(value.name), member=member)
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, str):
        return value if len(value) < 20 * MAX_PARTS else unknown("str")
    if isinstance(value, int):
        return {"int": hex(value)} if value.bit_length() < 20 * MAX_PARTS else unknown("int")
    if isinstance(value, float):
        return {"float": struct.pack(">d", value).hex()}
    for atom, (kind, spell, _) in ATOMS.items():
        if isinstance(value, kind):
            return dict(kind="atom", type=atom, text=spell(value))
    is_container = isinstance(value, (list, tuple, set, frozenset, dict, range, collections.deque, abc.MappingView))
    if len(outer) > MAX_DEPTH or id(value) in outer or (len(value) if is_container else 0) > left[0]:
        return unknown(name)
    inner = lambda part: wire(part, outer + (id(value),), left)
    if isinstance(value, dict):
        return dict(kind="map", entries=[[inner(key), inner(item)] for key, item in value.items()])
    if is_container:
        kinds = [("list", list), ("tuple", tuple), ("set", (set, frozenset)), ("iterator", object)]
        names = {"names": list(value._fields)} if isinstance(value, tuple) and hasattr(value, "_fields") else {}
        return dict(kind=next(kind for kind, of in kinds if isinstance(value, of)), items=[inner(item) for item in value], **names)
    if callable(value) or isinstance(value, (types.ModuleType, abc.Iterator)):
        return unknown(name)
    public = [[key, inner(field)] for key, field in fields_of(value).items() if not key.startswith("_")]
    return dict(kind="instance", name=name, entries=public)


def class_named(name):
    """The file may use it only through another of the project's modules."""
    for space in [module] + [each for each in vars(module).values() if isinstance(each, types.ModuleType)]:
        if isinstance(vars(space).get(name), type):
            return vars(space)[name]
    for space in list(sys.modules.values())[::-1]:
        found = getattr(space, "__dict__", {}).get(name)
        if isinstance(found, type) and not (getattr(space, "__file__", None) or sys.prefix).startswith((sys.prefix, sys.base_prefix)):
            return found
    raise NameError("there is no class " + name)


def built(data):
    if not isinstance(data, dict):
        return data
    if "int" in data:
        return int(data["int"], 16)
    if "float" in data:
        return struct.unpack(">d", bytes.fromhex(data["float"]))[0]
    kind = data.get("kind")
    if kind == "atom":
        return class_named(data["type"])[data["text"]] if "member" in data else ATOMS[data["type"]][2](data["text"])
    if "items" in data:
        return dict(list=list, tuple=tuple, set=set, iterator=iter)[kind]([built(item) for item in data["items"]])
    entries = {built(key): built(item) for key, item in data["entries"]}
    return class_named(data["name"])(**entries) if kind == "instance" else entries
`;
