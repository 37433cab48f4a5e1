import { EXPLAINING } from '../run/driver.js';
import { LOADER } from '../run/loading.js';
import { DESCRIBING } from './describing.js';
import { VALUES } from './values.js';

/** Python source that loads one file and then serves requests. */
export const DRIVER = `
import ast, collections, dataclasses, datetime, decimal, dis, enum, fractions, importlib.machinery, importlib.util
import inspect, itertools, json, os, resource, signal, struct, sys, types, typing
import collections.abc as abc

${LOADER}
${EXPLAINING}
${VALUES}
${DESCRIBING}

job = json.loads(sys.argv.pop())
os.set_blocking(3, True)
os.set_inheritable(3, False)
requests, replies = os.fdopen(3, "r"), os.fdopen(os.dup(3), "w")
os.dup2(1, 2)
sys.stdout.reconfigure(errors="replace")

CHANGES = {
    **dict.fromkeys("os.remove os.rename os.rmdir os.mkdir os.chmod os.chown os.truncate os.link".split(), "changes files"),
    **dict.fromkeys("os.symlink os.utime shutil.rmtree".split(), "changes files"),
    **dict.fromkeys("subprocess.Popen os.system os.exec os.posix_spawn os.fork os.forkpty".split(), "starts a process"),
    **dict.fromkeys("os.kill os.killpg".split(), "signals a process"),
    **dict.fromkeys("socket.connect socket.bind socket.sendto socket.getaddrinfo".split(), "uses the network"),
}
stops = []


class Stopped(BaseException):
    pass


def stop(**reply):
    stops.append(reply)
    raise Stopped()


def guard(event, details):
    writes = event == "open" and details[2] & (os.O_WRONLY | os.O_RDWR) and details[0] != os.devnull
    stores = event == "sqlite3.connect" and details[0] != ":memory:"
    change = "changes files" if writes or stores else CHANGES.get(event)
    if change:
        stop(kind="failed", reason="it " + change + ", which isl does not let it do on drawn inputs")


def drained(iterator, items):
    items.extend(wire(item) for item in itertools.islice(iterator, MAX_YIELDS))


async def awaited(value, items):
    if inspect.isawaitable(value):
        return await value
    async for item in value:
        items.append(wire(item))
        if len(items) == MAX_YIELDS:
            break
    return iter(())


def untimed_import(name):
    # Loading it takes about as long as a call may.
    timers = {which: signal.setitimer(which, 0) for which in (signal.ITIMER_PROF, signal.ITIMER_REAL)}
    try:
        return importlib.import_module(name)
    finally:
        for which, left in timers.items():
            signal.setitimer(which, *left)


def call(request):
    try:
        function = function_at(request["target"])
        values = [built(each) for each in request["args"]]
        keywords = {name: value for name, value in zip(request["keywords"], values) if name}
        args = values[:len(values) - len(keywords)]
    except Exception as error:
        return dict(kind="failed", reason="its arguments could not be made: " + summary(error))
    reply, items = {}, None
    try:
        value = function(*args, **keywords)
        if inspect.isawaitable(value) or isinstance(value, abc.AsyncIterator):
            reply["isAsync"], items = True, [] if isinstance(value, abc.AsyncIterator) else None
            value = untimed_import("asyncio").run(awaited(value, items))
        if isinstance(value, abc.Iterator):
            items = items or []
            drained(value, items)
    except (Stopped, RecursionError, MemoryError):
        raise
    except BaseException as error:
        code = getattr(error, "code", None)
        reply.update(kind="threw", exception=type(error).__name__, message=text_of(error))
        reply.update(bases=[each.__name__ for each in type(error).__mro__])
        reply.update({"code": str(code)} if type(code) in (str, int) else {})
        reply.update({} if is_explicit(error) else {"fault": fault_of(error)})
        reply.update({} if items is None else {"yielded": iterated(items)})
    else:
        reply.update(kind="returned", value=wire(value) if items is None else iterated(items))
    return dict(reply, args=[wire(each) for each in values])


def served(request):
    seconds = built(request["limit"]) / 1000
    del stops[:]
    try:
        try:
            # The limit counts the processor's time, so that a busy machine does not make a call late.
            signal.setitimer(signal.ITIMER_PROF, seconds, 0.01)
            signal.setitimer(signal.ITIMER_REAL, 2 * seconds + 0.3, 0.01)
            is_running[0] = True
            reply = call(request) if "args" in request else described(request)
        finally:
            is_running[0] = False
            signal.setitimer(signal.ITIMER_PROF, 0)
            signal.setitimer(signal.ITIMER_REAL, 0)
    except (RecursionError, MemoryError) as error:
        reply = dict(kind="unfinished", limit="stack" if isinstance(error, RecursionError) else "memory")
    except BaseException as error:
        reply = dict(kind="failed", reason=summary(error))
    return stops[0] if stops else reply


def say(reply):
    replies.write(json.dumps(reply) + "\\n")
    replies.flush()


def limit(which, size):
    try:
        resource.setrlimit(which, (size, resource.getrlimit(which)[1]))
    except (ValueError, OSError):
        pass


is_running = [False]
for alarm in (signal.SIGPROF, signal.SIGALRM):
    signal.signal(alarm, lambda *_: is_running[0] and stop(kind="unfinished", limit="time"))
limit(resource.RLIMIT_DATA, 2**30)
if job["isPatient"]:
    limit(resource.RLIMIT_STACK, 100 * 2**20)
    sys.setrecursionlimit(20000)
sys.addaudithook(guard)
try:
    module = load(job["location"], job["name"], job["folders"])
except BaseException as error:
    say(stops[0] if stops else dict(kind="failed", reason=summary(error)))
else:
    say(dict(kind="ready"))
    for line in requests:
        say(served(json.loads(line)))
os._exit(0)
`;
