import java.util.EnumSet;
import java.util.Set;

/** What the flight phases control: the parts of the stack, its propellant, and one sensor that can fail. */
class Vehicle {
    /** LAS is the launch abort system, EDS the Earth departure stage, and LSAM the lander. */
    enum Part { STAGE1, STAGE2, LAS, SERVICE_MODULE, CAPSULE, EDS, LSAM }

    static final int CORRECTION = 15, CAPTURE = 60;

    private final Set<Part> stack = EnumSet.range(Part.STAGE1, Part.CAPSULE);
    private int propellant = 100;
    boolean horizonSensorWorks = true;

    boolean has(Part part) {
        return stack.contains(part);
    }

    void drop(Part part) {
        stack.remove(part);
    }

    void dropAllButCapsule() {
        stack.retainAll(EnumSet.of(Part.CAPSULE));
    }

    void dock() {
        assert !has(Part.LAS) : "lsamRendezvous with LAS attached";
        stack.add(Part.EDS);
        stack.add(Part.LSAM);
    }

    void fireTower() {
        assert has(Part.LAS) : "tower abort without LAS";
        dropAllButCapsule();
    }

    void fireDepartureStage() {
        assert has(Part.EDS) : "tliBurn without EDS";
    }

    boolean canSpare(int amount) {
        return propellant - amount >= CAPTURE;
    }

    void burn(int amount) {
        assert !has(Part.EDS) : "burn with the spent EDS attached";
        assert propellant >= amount : "burn of " + amount + " with " + propellant + " left";
        propellant -= amount;
    }

    void openParachutes() {
        assert stack.equals(EnumSet.of(Part.CAPSULE)) : "parachutes opened on " + stack;
    }
}
