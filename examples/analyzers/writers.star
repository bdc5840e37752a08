# Lists the program's variables that more than one thread wrote, with each thread's last write.
def analyze(trace):
    writes = {}
    for event in trace.events:
        if event.kind == "write" and not event.library:
            writes.setdefault(event.target, {})[event.thread] = event
    for variable, last in writes.items():
        if len(last) > 1:
            print(variable)
            for event in sorted(last.values(), key = lambda event: event.id):
                print("  %s wrote %s at %s" % (event.thread, event.value, event.place))
