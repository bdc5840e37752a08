# Reports the least and the greatest number that each field is given, over all executions:
#   sojourner check --all --listener ranges.star ../../LostUpdate.java

def on_write(e):
    if e.name and type(e.value) == "int":
        e.collect(e.name, e.value)

def finish(report):
    lines = ["%s: %d to %d" % (field, min(values), max(values)) for field, values in report.collected.items()]
    report.add("Ranges", "\n".join(sorted(lines)))
