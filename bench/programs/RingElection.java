// Stations in a ring elect the one with the highest number, by passing on only the numbers
// above their own. Everyone learns the same winner. Stresses message passing over bounded
// blocking queues. Argument: stations.
// expect: verified
// args: 3
public class RingElection {
    static final class Message {
        final int number;
        final boolean elected;

        Message(int number, boolean elected) {
            this.number = number;
            this.elected = elected;
        }
    }

    /** A blocking queue of two places, for one sender and one receiver. */
    static final class Mailbox {
        private Message first;
        private Message second;

        synchronized void put(Message message) throws InterruptedException {
            while (second != null) wait();
            if (first == null) first = message;
            else second = message;
            notify();
        }

        synchronized Message take() throws InterruptedException {
            while (first == null) wait();
            Message message = first;
            first = second;
            second = null;
            notify();
            return message;
        }

        synchronized boolean isEmpty() {
            return first == null;
        }
    }

    static final class Station extends Thread {
        final int number;
        final Mailbox inbox;
        final Mailbox outbox;
        int winner;

        Station(int number, Mailbox inbox, Mailbox outbox) {
            this.number = number;
            this.inbox = inbox;
            this.outbox = outbox;
        }

        int elect() throws InterruptedException {
            outbox.put(new Message(number, false));
            while (true) {
                Message message = inbox.take();
                if (message.elected) {
                    if (message.number != number) outbox.put(message);
                    return message.number;
                }
                if (message.number == number) outbox.put(new Message(number, true));
                else if (message.number > number) outbox.put(message);
            }
        }

        @Override
        public void run() {
            try {
                winner = elect();
            } catch (InterruptedException e) {
                throw new AssertionError(e);
            }
        }
    }

    public static void main(String[] args) throws InterruptedException {
        int n = Integer.parseInt(args[0]);
        Station[] stations = new Station[n];
        Mailbox first = new Mailbox();
        Mailbox inbox = first;
        for (int i = 0; i < n; i++) {
            Mailbox outbox = i == n - 1 ? first : new Mailbox();
            // Falling numbers make each one travel as far as it can.
            stations[i] = new Station(n - i, inbox, outbox);
            inbox = outbox;
        }
        for (Station station : stations) station.start();
        for (Station station : stations) station.join();
        for (Station station : stations) assert station.winner == n && station.inbox.isEmpty();
    }
}
