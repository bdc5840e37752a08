package hall;

/** Two guests at once can both get it. The cure is to make book synchronized. */
public class Seat {
    private String guest;

    public boolean book(String name) {
        if (guest != null) {
            return false;
        }
        guest = name;
        return true;
    }
}
