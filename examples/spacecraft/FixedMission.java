import gov.nasa.jpf.sc.State;

/** Mission, with its three faults mended. */
public final class FixedMission extends State {
    /** Up to this altitude, in feet, the tower pulls the capsule clear. */
    static final int TOWER_CEILING = 120_000;

    final Vehicle vehicle = new Vehicle();

    final Ascent ascent = makeInitial(new Ascent());
    final EarthOrbit earthOrbit = new EarthOrbit();
    final Transit transit = new Transit();
    final LunarOrbit lunarOrbit = new LunarOrbit();
    final Recovery recovery = new Recovery();

    class Ascent extends State {
        final Countdown countdown = makeInitial(new Countdown());
        final Hold hold = new Hold();
        final FirstStage firstStage = new FirstStage();
        final SecondStage secondStage = new SecondStage();

        class Countdown extends State {
            public void srbIgnition() { setNextState(firstStage); }

            public void holdCount() { setNextState(hold); }
        }

        class Hold extends State {
            public void resumeCount() { setNextState(countdown); }

            /** The launch window has closed. */
            public void timeout() { terminate(); }
        }

        class FirstStage extends State {
            public void stage1Separation() {
                vehicle.drop(Vehicle.Part.STAGE1);
                setNextState(secondStage);
            }

            @Params("<5000|120000|200000>")
            public void abort(int altitude) {
                if (altitude <= TOWER_CEILING) setNextState(recovery.towerAbort);
                else setNextState(recovery.highAbort);
            }
        }

        class SecondStage extends State {
            public void lasJettison() { vehicle.drop(Vehicle.Part.LAS); }

            public void engineOut() { setNextState(recovery.highAbort); }

            public void stage2Separation() {
                if (vehicle.has(Vehicle.Part.LAS)) return;
                vehicle.drop(Vehicle.Part.STAGE2);
                setNextState(earthOrbit);
            }
        }
    }

    class EarthOrbit extends State {
        final Insertion insertion = makeInitial(new Insertion());
        final OrbitOps orbitOps = new OrbitOps();
        final SafeHold safeHold = new SafeHold();

        public void deorbit() { setNextState(recovery.entry); }

        class Insertion extends State {
            public void completion() { setNextState(orbitOps); }
        }

        class OrbitOps extends State {
            public void lsamRendezvous() { vehicle.dock(); }

            public void sensorFault() {
                vehicle.horizonSensorWorks = false;
                setNextState(safeHold);
            }

            public void tliBurn() {
                if (!vehicle.has(Vehicle.Part.EDS)) return;
                vehicle.fireDepartureStage();
                setNextState(transit);
            }
        }

        class SafeHold extends State {
            public void sensorReset(boolean succeeds) { vehicle.horizonSensorWorks = succeeds; }

            public void completion() {
                if (vehicle.horizonSensorWorks) setNextState(orbitOps);
            }
        }
    }

    /** Two regions, for the engines and for the lander. The phase completes when both have ended. */
    class Transit extends State {
        final Boosted boosted = makeInitial(new Boosted());
        final Coasting coasting = new Coasting();

        final LanderAsleep landerAsleep = makeInitial(new LanderAsleep());
        final LanderCheckout landerCheckout = new LanderCheckout();

        public void completion() { setNextState(lunarOrbit); }

        class Boosted extends State {
            public void edsSeparation() { setNextState(coasting); }

            public void exitAction() { vehicle.drop(Vehicle.Part.EDS); }
        }

        class Coasting extends State {
            public void correctCourse() {
                if (vehicle.canSpare(Vehicle.CORRECTION)) vehicle.burn(Vehicle.CORRECTION);
            }

            public void lunarApproach() { setEndState(); }
        }

        class LanderAsleep extends State {
            public void powerUp() { setNextState(landerCheckout); }
        }

        class LanderCheckout extends State {
            public void selfTest(boolean passes) {
                if (passes) setEndState();
                else setNextState(landerAsleep);
            }
        }
    }

    class LunarOrbit extends State {
        final Arriving arriving = makeInitial(new Arriving());
        final Parked parked = new Parked();

        class Arriving extends State {
            public void loiBurn() {
                vehicle.burn(Vehicle.CAPTURE);
                setNextState(parked);
            }

            /** With no burn, the Moon swings the craft back to Earth. */
            public void waveOff() { setNextState(recovery.entry); }
        }

        class Parked extends State {
            public void entryAction() {
                assert vehicle.has(Vehicle.Part.LSAM) : "in lunar orbit without a lander";
            }
        }
    }

    class Recovery extends State {
        final TowerAbort towerAbort = new TowerAbort();
        final Jettison highAbort = new Jettison();
        final Jettison entry = new Jettison();
        final Parachutes parachutes = new Parachutes();

        class TowerAbort extends State {
            public void entryAction() { vehicle.fireTower(); }

            public void completion() { setNextState(parachutes); }
        }

        class Jettison extends State {
            public void entryAction() { vehicle.dropAllButCapsule(); }

            public void completion() { setNextState(parachutes); }
        }

        class Parachutes extends State {
            public void entryAction() { vehicle.openParachutes(); }

            public void splashdown() { terminate(); }
        }
    }
}
