/** Python source that reads how a function is called: its annotations as shapes, and the calls in docstrings. */
export const DESCRIBING = `
MAX_NESTING = 3
NOTHING = dict(kind="union", options=[])
SAMPLES = {
    decimal.Decimal: "0 1 -1 2 10 100 0.1 0.5 1.5 2.5 0.01 0.005 0.015 19.99 2.675 -2.5 999.99 1000 1234567.89",
    fractions.Fraction: "0 1 -1 1/2 1/3 -3/2 5/2 7",
    datetime.date: "2024-01-01 2024-01-31 2024-02-28 2024-02-29 2024-03-01 2024-06-15 2023-12-31 2023-02-28 2000-02-29 1970-01-01",
    datetime.datetime: "2024-01-01T00:00:00 2024-01-01T12:00:00 2024-02-29T23:59:59 2024-06-15T08:30:00 2023-12-31T23:59:59.500000",
    datetime.timedelta: "0 1 -1 0.5 59 60 3600 86399 86400 90061 604800",
    bytes: "00 61 6162 ff 0001ff 20610a c3a9",
}


class Undrawable(Exception):
    pass


def function_at(target):
    owner, found = None, module
    for name in target["path"]:
        owner, found = found, getattr(found, name)
    if isinstance(owner, type) and name == "__init__":
        return owner
    return getattr(found, "fget", None) or (found.func if type(found).__name__ == "cached_property" else found)


def parameters_of(function):
    return [each for each in inspect.signature(function).parameters.values() if each.kind != each.VAR_KEYWORD]


def hints_of(owner):
    """One annotation that cannot be evaluated leaves the others usable."""
    hints = {}
    for each in owner.__mro__[::-1] if isinstance(owner, type) else [inspect.unwrap(owner)]:
        space = getattr(each, "__globals__", None) or vars(sys.modules.get(each.__module__, module))
        for name, annotation in getattr(each, "__annotations__", {}).items():
            try:
                hints[name] = typing.get_type_hints(types.SimpleNamespace(__annotations__={name: annotation}), space)[name]
            except Exception:
                pass
    return hints


def among(values):
    return dict(kind="union", options=[dict(kind="constant", value=wire(value)) for value in values])


def class_shape(hint, inner):
    hints = hints_of(hint)
    if issubclass(hint, dict) and hasattr(hint, "__required_keys__"):
        fields = [dict(name=name, shape=inner(hints.get(name)), isOptional=name not in hint.__required_keys__) for name in hint.__annotations__]
        return dict(kind="record", container="map", fields=fields)
    if inspect.isabstract(hint) or getattr(hint, "_is_protocol", False) or hint.__module__.split(".")[0] in getattr(sys, "stdlib_module_names", ["builtins"]) and hint.__module__ != module.__name__:
        raise Undrawable()
    if not dataclasses.is_dataclass(hint) and inspect.isfunction(hint.__init__):
        hints.update(hints_of(hint.__init__))
    fields = []
    for each in parameters_of(hint):
        is_optional = each.default is not each.empty
        shape = declared_shape(hints.get(each.name), inner)
        if each.kind == each.POSITIONAL_ONLY or not (shape or is_optional or each.kind == each.VAR_POSITIONAL):
            raise Undrawable()
        fields += [dict(name=each.name, shape=shape, isOptional=is_optional)] if shape and each.kind != each.VAR_POSITIONAL else []
    return dict(kind="record", container="instance", name=hint.__name__, fields=fields)


def shape_of(hint, outer=()):
    if outer.count(hint) >= MAX_NESTING or len(outer) > 16:
        return NOTHING
    inner = lambda part: shape_of(part, outer + (hint,))
    origin, args = typing.get_origin(hint), typing.get_args(hint)
    for plain, kind in ((bool, "boolean"), (int, "integer"), (float, "number"), (str, "text")):
        if hint is plain:
            return dict(kind=kind)
    if hint is type(None):
        return among([None])
    if hasattr(hint, "__supertype__") or type(hint).__name__ == "TypeAliasType":
        return inner(getattr(hint, "__supertype__", None) or hint.__value__)
    if isinstance(hint, typing.TypeVar):
        return inner(hint.__bound__ or (hint.__constraints__ or [int])[0])
    if origin is typing.Literal:
        return among(args)
    if origin is typing.Union or type(hint).__name__ == "UnionType":
        return dict(kind="union", options=[inner(each) for each in args])
    if origin is tuple and args[1:] != (...,) and args:
        return dict(kind="row", container="tuple", items=[inner(each) for each in args])
    if origin in (dict, abc.Mapping, abc.MutableMapping) and args:
        return dict(kind="lookup", container="map", key=inner(args[0]), value=inner(args[1]))
    lists = (list, abc.Sequence, abc.MutableSequence, abc.Iterable, abc.Collection)
    container = "list" if origin in lists else "tuple" if origin is tuple else "set" if origin in (set, abc.Set) else None
    if container and args:
        return dict(kind="many", container=container, item=inner(args[0]))
    if origin is not None or not isinstance(hint, type):
        raise Undrawable()
    if hint in SAMPLES:
        return among(ATOMS[hint.__name__][2](text) for text in SAMPLES[hint].split() + [""] * (hint is bytes))
    return among(hint) if issubclass(hint, enum.Enum) else class_shape(hint, inner)


def declared_shape(hint, read=shape_of):
    try:
        return read(hint)
    except (Undrawable, ValueError, TypeError):
        return None


def as_input(value, depth=0):
    """An instance becomes the arguments that would make it again."""
    data = wire(value)
    kind = data.get("kind") if isinstance(data, dict) else None
    inner = lambda part: as_input(part, depth + 1)
    if depth > 20 or kind == "iterator" and not isinstance(value, range) or kind == "atom" and "text" not in data:
        raise Undrawable()
    if kind == "instance" or kind and "names" in data:
        entries = [[each.name, inner(getattr(value, each.name))] for each in parameters_of(type(value))]
        return dict(kind="instance", name=type(value).__name__, entries=entries)
    if kind == "map":
        return dict(kind=kind, entries=[[inner(key), inner(item)] for key, item in value.items()])
    return dict(kind="list" if kind == "iterator" else kind, items=[inner(item) for item in value]) if kind and "items" in data else data


def examples_of(function, request, is_method):
    found, name = [], request["target"]["path"][-1]

    def note(*args, **keywords):
        bound = inspect.signature(function).bind(*args, **keywords)
        given = set(bound.arguments)
        bound.apply_defaults()
        parameters = parameters_of(function)
        count = max([at + 1 for at, each in enumerate(parameters) if each.name in given], default=0)
        values = [bound.arguments[each.name] if each.kind == each.VAR_POSITIONAL else [bound.arguments[each.name]] for each in parameters[:count]]
        found.append([as_input(value) for value in itertools.chain(*values)])

    def attempt(action):
        try:
            action()
        except Exception:
            pass

    def note_call(node, evaluate, receiver=()):
        note(*receiver, *map(evaluate, node.args), **{each.arg: evaluate(each.value) for each in node.keywords})

    def follow(source, space):
        tree = ast.parse(source)
        evaluate = lambda node: eval(compile(ast.Expression(node), "<example>", "eval"), space)
        calls = [node for node in ast.walk(tree) if isinstance(node, ast.Call) and name in (getattr(node.func, "id", None), getattr(node.func, "attr", None))]
        for node in calls:
            attempt(lambda: note_call(node, evaluate, [evaluate(node.func.value)] if is_method else []))
        if not calls and not isinstance(tree.body[0], ast.Expr):
            exec(compile(tree, "<example>", "exec"), space)

    for session in request["sessions"]:
        space = dict(vars(module))
        for source in session:
            attempt(lambda: follow(source, space))
    for text in [] if is_method else request["shown"]:
        attempt(lambda: note_call(ast.parse("f(" + text + ")", mode="eval").body, ast.literal_eval))
    return found


def described(request):
    function, path = function_at(request["target"]), request["target"]["path"]
    owner = function_at(dict(path=path[:-1])) if len(path) > 1 and not isinstance(function, type) else None
    is_method = bool(owner) and not isinstance(inspect.getattr_static(owner, path[-1]), (staticmethod, classmethod))
    hints = hints_of(function.__init__ if isinstance(function, type) else function)
    parameters = []
    for each in parameters_of(function):
        parameter = dict(name=each.name, isRest=each.kind == each.VAR_POSITIONAL, isOptional=each.default is not each.empty)
        parameter["isKeyword"] = each.kind == each.KEYWORD_ONLY
        shape = declared_shape(owner if is_method and not parameters else hints.get(each.name))
        parameter.update({"shape": shape} if shape else {})
        if parameter["isOptional"]:
            try:
                parameter["initial"] = dict(value=as_input(each.default))
            except Exception:
                parameter["initial"] = {}
        parameters.append(parameter)
        if parameter["isRest"]:
            break
    return dict(kind="described", parameters=parameters, examples=examples_of(function, request, is_method))
`;
