package sojourner.api;

/** Stands in a field for a symbolic reference that nothing has read yet. */
final class Unchosen {
    int number;

    private Unchosen() {}
}
