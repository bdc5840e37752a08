package engine_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// A theme is a family of statements that contend with each other. In a statement, %b is a nested
// block, %m a monitor, %v a variable, %t a thread and %k a small number; r is the thread's result.
type theme struct {
	name       string
	statements []string
}

var memory = []string{"r = r * 3 + %v;", "%v = %k;", "%v++;", "if (%v == 1) { %b }"}

var themes = []theme{
	twins,
	{"monitors", []string{
		"synchronized (%m) { %b }", "synchronized (%m) { %v++; }", "synchronized (m) { m.wait(1); r = r * 3 + %v; }",
		"synchronized (m) { %v = 1; m.notify(); }", "synchronized (m) { m.notifyAll(); }", "synchronized (m) { if (x == 0) m.wait(5000); }",
	}},
	{"interrupts", []string{
		"%t.interrupt();", "%t.interrupt();", "r = r * 2 + (Thread.interrupted() ? 1 : 0);", "r = r * 2 + (%t.isInterrupted() ? 1 : 0);", "Thread.sleep(1);",
		"synchronized (m) { m.wait(5000); }", "synchronized (m) { m.notify(); }", "%t.join(5000);",
	}},
	{"lives", []string{
		"r = r * 2 + (%t.isAlive() ? 1 : 0);", "%t.join(1);", "%t.join(5000);", "r = r * 4 + Thread.activeCount();", "synchronized (%t) { %b }",
		"new Thread(() -> { %v = %k; }).start();", "{ Thread c = new Thread(() -> { %v++; }); c.start(); %b c.join(); }",
		"{ Thread c = new Thread(() -> { %v = %k; System.out.print('d'); }); c.setDaemon(true); c.start(); }",
		"if (%v == 1) { System.out.print(r); Runtime.getRuntime().halt(0); }",
	}},
	{"publication", []string{
		"{ Box b = new Box(); shared = b; b.f = 1; b.f = 2; }", "{ Box b = shared; r = r * 3 + (b == null ? 0 : b.f); }",
		"{ Box b = shared; if (b != null) synchronized (b) { b.f++; b.f++; } }", "{ Box b = new Box(); synchronized (b) { shared = b; b.f++; b.f++; } }",
		"{ Box b = shared; if (b != null) synchronized (b) { x++; x++; } }", "{ Box b = new Box(); shared = b; synchronized (b) { x++; x++; } }",
		"r = r * 3 + cells.clone()[0];", "System.arraycopy(cells, 0, cells, 1, 1);", "r = r * 3 + box.clone().f;",
	}},
	{"chains", []string{
		"{ Box b = new Box(); b.next = new Box(); box.next = b; b.next.f = %k; }", "{ Box b = box.next; if (b != null) r = r * 3 + b.next.f; }",
	}},
	{"latelocks", []string{
		"guard = new Object();", "synchronized (guard) { x++; x++; }", "synchronized (guard) { r = r * 3 + x; }",
		"{ Object fresh = new Object(); guard = fresh; synchronized (fresh) { x++; x++; } }",
	}},
	{"initialisers", []string{"r = r * 3 + Late.value;", "r = r * 3 + Later.value;", "r = r * 3 + First.user;"}},
	{"choices", []string{
		"if (Verify.getBoolean()) { %b }", "Verify.ignoreIf(%v == 1);", "Verify.beginAtomic(); %v++; %v++; Verify.endAtomic();",
		"System.out.print(%k);",
	}},
	{"parking", []string{
		"LockSupport.unpark(%t);", "LockSupport.parkNanos(1000000);", "LockSupport.parkNanos(5000000000L); r = r * 3 + %v;", "%t.interrupt();",
		"r = r * 2 + (atom.compareAndSet(0, %k) ? 1 : 0);", "r = r * 3 + atom.getAndIncrement();",
	}},
	{"retries", []string{
		"r = r * 3 + atom.updateAndGet(a -> (a + %k) & 3);", "atom.set(%k - 1);", "r = r * 3 + atom.get();",
		"{ int a; do { a = atom.get(); r++; } while (!atom.compareAndSet(a, 1 - a)); }", "if (!atom.compareAndSet(atom.get(), %k)) r += 7;",
		"{ int[] tries = {0}; atom.updateAndGet(a -> tries[0]++ & 1); }", "while (!atom.compareAndSet(v, %k)) { if (v != atom.get()) break; }",
		"{ Box b; do { b = top.get(); } while (!top.compareAndSet(b, b == null ? new Box() : null)); r = r * 2 + (b == null ? 0 : 1); }",
	}},
	{"locks", []string{
		"lock.lock(); try { %b } finally { lock.unlock(); }", "if (lock.tryLock()) try { %v++; } finally { lock.unlock(); } else r += 7;",
		"if (lock.tryLock(1, MILLISECONDS)) lock.unlock(); else r += 7;", "r = r * 2 + (lock.isLocked() ? 1 : 0);", "lock.lockInterruptibly(); lock.unlock();", "%t.interrupt();",
	}},
	{"conditions", []string{
		"lock.lock(); try { if (x == 0) turn.await(5, SECONDS); r = r * 3 + x++; } finally { lock.unlock(); }",
		"lock.lock(); try { turn.await(1, MILLISECONDS); r = r * 3 + x++; } finally { lock.unlock(); }",
		"lock.lock(); try { x++; turn.signal(); } finally { lock.unlock(); }", "lock.lock(); try { x++; turn.signalAll(); } finally { lock.unlock(); }",
	}},
	{"readers", []string{
		"rw.readLock().lock(); try { %v++; } finally { rw.readLock().unlock(); }", "rw.readLock().lock(); try { r = r * 3 + x; } finally { rw.readLock().unlock(); }",
		"rw.writeLock().lock(); try { x++; x++; } finally { rw.writeLock().unlock(); }", "if (rw.writeLock().tryLock()) rw.writeLock().unlock(); else r += 7;",
		"if (rw.readLock().tryLock(1, MILLISECONDS)) rw.readLock().unlock(); else r += 7;", "rw.readLock().lock(); try { %t.join(5000); } finally { rw.readLock().unlock(); }",
	}},
	{"permits", []string{
		"permits.acquire(); %v++; permits.release();", "permits.release();", "if (!permits.tryAcquire(%k)) r += 7;", "if (!permits.tryAcquire(%k, 5, SECONDS)) r += 7;",
		"r = r * 3 + permits.availablePermits();", "latch.countDown();", "if (!latch.await(1, MILLISECONDS)) r += 7;", "if (latch.await(5, SECONDS)) r = r * 3 + %v;",
	}},
}

// queuedThemes are those whose oracle runs the JDK's queues, which take minutes with three threads.
var queuedThemes = []string{"locks", "conditions", "readers", "permits"}

var crowded = flag.Bool("programs.crowded", false, "let three threads contend for the JDK's locks")

const programTemplate = `import static java.util.concurrent.TimeUnit.*;
import gov.nasa.jpf.vm.Verify;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.concurrent.locks.*;

public class NAME {
    static class Box implements Cloneable {
        int f;
        Box next;
        public Box clone() throws CloneNotSupportedException { return (Box) super.clone(); }
    }
    static class Late { static int value = x++; }
    static class First { static int user = Thread.currentThread() == t0 ? 1 : 2; }
    static class Later extends Late { static int value = y + Late.value; }

    static int x, y;
    static volatile int v;
    static volatile Box shared;
    static volatile Object guard = new Object();
    static final Box box = new Box();
    static final int[] cells = new int[2], results = new int[3];
    static final Object m = new Object(), n = new Object();
    static final AtomicInteger atom = new AtomicInteger();
    static final AtomicReference<Box> top = new AtomicReference<>();
    static final ReentrantLock lock = new ReentrantLock(FAIR);
    static final Condition turn = lock.newCondition();
    static final ReadWriteLock rw = new ReentrantReadWriteLock(FAIR);
    static final Semaphore permits = new Semaphore(1, FAIR);
    static final CountDownLatch latch = new CountDownLatch(1);
    static final Thread t0 = Thread.currentThread(), t1 = new Thread(NAME::body1), t2 = new Thread(NAME::body2);
BODIES
    public static void main(String[] args) {
        t1.start();
        START
        body0();
        for (Thread t : new Thread[] {t1, t2}) {
            while (true) try { t.join(); break; } catch (InterruptedException e) { }
        }
        System.out.print(" " + results[0] + " " + results[1] + " " + results[2] + " " + (x + 5 * y + 25 * v + 125 * cells[1]));
    }
}
`

type programWriter struct {
	random     *rand.Rand
	statements []string
	variables  []string
	threads    int
}

// randomProgram writes a small program whose threads contend in one theme.
func randomProgram(name string, random *rand.Rand, theme theme) string {
	if theme.name == twins.name {
		return randomTwins(name, random)
	}
	variables := []string{"x", "y", "v", "box.f", "cells[0]"}
	w := programWriter{random, theme.statements, []string{"x", variables[random.IntN(len(variables))]}, 2 + random.IntN(3)/2}
	longest := 5 - w.threads
	if slices.Contains(queuedThemes, theme.name) {
		if longest = 1; !*crowded || w.threads == 2 {
			w.threads, longest = 2, 2
		}
	}
	var bodies strings.Builder
	for thread := range 3 {
		body := ""
		if thread < w.threads {
			body = w.block(1 + random.IntN(longest))
		}
		fmt.Fprintf(&bodies, "    static void body%d() {\n        int r = 0;\n        try { %s } catch (Exception e) { r = -1 - r; }\n        results[%[1]d] = r;\n    }\n", thread, body)
	}
	start := map[int]string{3: "t2.start();"}[w.threads]
	return strings.NewReplacer("NAME", name, "BODIES", bodies.String(), "START", start, "FAIR", fmt.Sprint(random.IntN(4) == 0)).Replace(programTemplate)
}

func (w *programWriter) pick(options []string) string { return options[w.random.IntN(len(options))] }

func (w *programWriter) block(length int) string {
	var statements []string
	for range length {
		if w.random.IntN(4) == 0 {
			statements = append(statements, w.expand(w.pick(memory)))
		} else {
			statement := w.pick(w.statements)
			if strings.Contains(statement, "new Thread") { // one more thread is all that the oracle can take
				w.statements = slices.DeleteFunc(slices.Clone(w.statements), func(s string) bool { return strings.Contains(s, "new Thread") })
			}
			statements = append(statements, w.expand(statement))
		}
	}
	return strings.Join(statements, "\n            ")
}

func (w *programWriter) expand(statement string) string {
	before, rest, found := strings.Cut(statement, "%")
	if !found {
		return statement
	}
	switch rest[0] {
	case 'b':
		before += w.expand(w.pick(memory[:3])) + " " + w.expand(w.pick(memory[:3]))
	case 'm':
		before += w.pick([]string{"m", "m", "n"})
	case 'v':
		before += w.pick(w.variables)
	case 't':
		before += fmt.Sprint("t", w.random.IntN(w.threads))
	case 'k':
		before += fmt.Sprint(1 + w.random.IntN(2))
	}
	return before + w.expand(rest[1:])
}

// twinsTemplate has three threads that run one body, and a main thread that may tell them apart.
const twinsTemplate = `import java.util.concurrent.*;

public class NAME {
    static int x, y, total;
    static volatile int v;
    static volatile Thread first;
    static final Object m = new Object();
    static final CountDownLatch latch = new CountDownLatch(1);
    static final ThreadLocal<Integer> own = ThreadLocal.withInitial(() -> 0);
    static final Thread t0 = new Thread(NAME::body), t1 = new Thread(NAME::body), t2 = new Thread(NAME::body);

    static synchronized int ticket() { return y++; }

    static void body() {
        int r = 0;
        try { BODY } catch (Exception e) { r = 5; }
        synchronized (m) { total += 1 << 2 * (r & 7); }
    }

    public static void main(String[] args) throws Exception {
        int r = 0;
        for (Thread t : new Thread[] {t0, t1, t2}) {
            t.setDaemon(true);
            t.start();
        }
        MAIN
        System.out.print(r + " " + total + " " + (x + 5 * v));
    }
}
`

var twins = theme{"twins", []string{
	"r = ticket();", "if (ticket() == 0) %v = 2; else r = %v;", "if (ticket() == 1) latch.await();", "if (ticket() == 0) while (v == 0) { }",
	"if (ticket() == %k) first = Thread.currentThread();", "if (ticket() == 0) first = Thread.currentThread();",
	"if (ticket() == 1) Thread.sleep(1);", "own.set(ticket()); %v++; r = own.get();",
}}

// watchers are what the main thread may do before, between and after its joins.
var watchers = []string{
	"", "", "", "", "", "", "r = r * 3 + %v;", "v = 1;", "latch.countDown();", "t0.interrupt();", "r = r * 2 + (t0.isAlive() ? 1 : 0);",
	"r = r * 2 + (first == t0 ? 1 : 0);", "r = r * 2 + (first == t1 ? 1 : 0);", "synchronized (m) { r += total; }",
}

func randomTwins(name string, random *rand.Rand) string {
	w := programWriter{random, twins.statements, []string{"x", "v"}, 3}
	var main strings.Builder
	for _, thread := range random.Perm(3)[:3-random.IntN(4)/3] {
		fmt.Fprintf(&main, "%s t%d.join();\n        ", w.expand(w.pick(watchers)), thread)
	}
	main.WriteString(w.expand(w.pick(watchers)))
	return strings.NewReplacer("NAME", name, "BODY", w.block(1), "MAIN", main.String()).Replace(twinsTemplate)
}
