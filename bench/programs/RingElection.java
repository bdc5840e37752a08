// Stations in a ring elect the one with the highest number, by passing on only the numbers
// above their own. Everyone learns the same winner. Stresses message passing over the JDK's
// blocking queues. Argument: stations.
// expect: verified
// args: 3
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;

public class RingElection {
    static final class Message {
        final int number;
        final boolean elected;

        Message(int number, boolean elected) {
            this.number = number;
            this.elected = elected;
        }
    }

    static final class Station extends Thread {
        final int number;
        final BlockingQueue<Message> inbox;
        final BlockingQueue<Message> outbox;
        int winner;

        Station(int number, BlockingQueue<Message> inbox, BlockingQueue<Message> outbox) {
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
        BlockingQueue<Message> first = new ArrayBlockingQueue<>(2);
        BlockingQueue<Message> inbox = first;
        for (int i = 0; i < n; i++) {
            BlockingQueue<Message> outbox = i == n - 1 ? first : new ArrayBlockingQueue<>(2);
            // Falling numbers make each one travel as far as it can.
            stations[i] = new Station(n - i, inbox, outbox);
            inbox = outbox;
        }
        for (Station station : stations) station.start();
        for (Station station : stations) station.join();
        for (Station station : stations) assert station.winner == n && station.inbox.isEmpty();
    }
}
