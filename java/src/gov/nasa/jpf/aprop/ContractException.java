package gov.nasa.jpf.aprop;

/** What a {@link Predicate} throws when it is misused. */
public class ContractException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public ContractException(String message) {
        super(message);
    }
}
