package gov.nasa.jpf.sc;

/** Names the drawing that a state was written from. It has no effect. */
public @interface Source {
    String value();
}
