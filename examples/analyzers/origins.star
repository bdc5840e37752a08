# Lists the values that crossed from one thread to another on the way to the failure.
def analyze(trace):
    if not trace.failure:
        print("The execution did not fail.")
        return
    ends = [event for event in trace.events if event.kind in ("fail", "stuck")]
    for read in trace.slice(*ends):
        if read.kind != "read" or read.library:
            continue
        for write in read.causes:
            if write.kind == "write" and write.target == read.target and write.thread != read.thread:
                print("%s = %s" % (read.target, read.value))
                print("  written by %s at %s" % (write.thread, write.place))
                print("  read by %s at %s" % (read.thread, read.place))
