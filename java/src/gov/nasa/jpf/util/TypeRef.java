package gov.nasa.jpf.util;

/** Names a class without loading it. */
public class TypeRef {
    private final String name;

    /** Names a class by its binary name. */
    public TypeRef(String name) {
        this.name = name;
    }

    /** Returns the class's name. */
    @Override
    public String toString() {
        return name;
    }
}
