import { LOADER } from './loading.js';

/** Python source that says what an exception was. */
export const EXPLAINING = `
FAULTS = [
    (ZeroDivisionError, "division by zero"),
    (LookupError, "bad index"),
    (OverflowError, "overflow"),
    (NameError, "missing value"),
]


def text_of(error):
    try:
        return str(error)[:1000]
    except Exception:
        return ""


def summary(error):
    return type(error).__name__ + ": " + text_of(error)


def is_explicit(error):
    trace = error.__traceback__
    while trace.tb_next:
        trace = trace.tb_next
    code = trace.tb_frame.f_code
    return dis.opname[code.co_code[trace.tb_lasti]] == "RAISE_VARARGS" and code.co_filename != enum.__file__


def fault_of(error):
    for kind, fault in FAULTS:
        if isinstance(error, kind):
            return fault
    if "NoneType" in text_of(error):
        return "missing value"
    return "bad shift" if "shift count" in text_of(error) else "bad argument"
`;

/** Python source that reads a job from standard input and prints replies. As text, it needs no file beside a bundle. */
export const DRIVER = `
import dataclasses, dis, enum, importlib.machinery, importlib.util, json, os, struct, sys

${LOADER}
${EXPLAINING}

job = json.load(sys.stdin)
replies = os.fdopen(os.dup(1), "w")
os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
sys.stdout.reconfigure(errors="replace")


def reply(**fields):
    replies.write("\\n" + job["mark"] + json.dumps(fields) + "\\n")
    replies.flush()


def key_of(key):
    plain = wire(key)
    return str(int(plain["int"], 16)) if isinstance(plain, dict) else str(plain)


def wire(value):
    if isinstance(value, enum.Enum):
        return wire(value.value) if isinstance(value, (int, str)) else type(value).__name__ + "." + value.name
    if value is None or isinstance(value, (bool, str)):
        return value
    if isinstance(value, int):
        return {"int": hex(value)}
    if isinstance(value, float):
        return {"float": struct.pack(">d", value).hex()}
    if isinstance(value, dict):
        return {"record": [[key_of(key), wire(item)] for key, item in value.items()]}
    if dataclasses.is_dataclass(value):
        return {"record": [[field.name, wire(getattr(value, field.name))] for field in dataclasses.fields(value)]}
    if isinstance(value, tuple) and hasattr(value, "_fields"):
        return {"record": [[name, wire(item)] for name, item in zip(value._fields, value)]}
    if isinstance(value, (list, tuple, set, frozenset)):
        return [wire(item) for item in value]
    raise TypeError("it returned a " + type(value).__name__)


def outcome(callee, arguments):
    try:
        function = eval(callee, {"modules": modules})
        args, keywords = eval("given(" + arguments + ")", {"modules": modules, "given": lambda *a, **k: (a, k)})
    except BaseException as error:
        return dict(kind="failed", reason="the call could not be set up: " + summary(error))
    try:
        value = function(*args, **keywords)
    except BaseException as error:
        if is_explicit(error):
            code = getattr(error, "code", None)
            name = type(error).__name__
            return dict(kind="threw", exception=name, message=text_of(error), code=code if type(code) is str else name)
        if isinstance(error, (RecursionError, MemoryError)) or not isinstance(error, Exception):
            return dict(kind="failed", reason=summary(error))
        return dict(kind="faulted", fault=fault_of(error), message=summary(error))
    try:
        return dict(kind="returned", value=wire(value))
    except Exception as error:
        return dict(kind="failed", reason=text_of(error))


try:
    modules = [load(each["location"], each["name"], each["folders"]) for each in job["modules"]]
except BaseException as error:
    reply(kind="failed", reason="the file could not be loaded: " + summary(error))
else:
    reply(kind="ready")
    for call in job["calls"]:
        reply(**outcome(call["callee"], call["args"]))
os._exit(0)
`;
