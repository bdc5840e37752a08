# The property of ../property, with no compiler:
#   sojourner check --listener exclusion.star ../property/Catalog.java

def watch(class_name, method):
    return class_name == "Catalog" and method in ("read", "write")

def count(e, step):
    e.set(e.place.method, e.get(e.place.method) + step)

def on_call(e):
    count(e, +1)
    readers, writers = e.get("read"), e.get("write")
    if writers > 0 and readers + writers > 1:
        e.fail("exclusion", "%d reading and %d writing at once" % (readers, writers))

def on_return(e):
    count(e, -1)
