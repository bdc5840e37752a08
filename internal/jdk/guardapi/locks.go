package guardapi

import (
	"slices"

	"github.com/sojourner-mc/sojourner/internal/vm"
)

const lockPackage = "java/util/concurrent/locks/"

// holds reports whether the running thread holds an object's monitor, or the lock that the object is.
// Only the thread itself can change that, so this is no access to shared memory.
func holds(m *vm.Machine, lock vm.Ref, monitor bool) bool {
	if lock == 0 || m.HoldCount(lock) > 0 {
		return lock != 0
	}
	for class := m.ClassOf(lock); class != nil; class = class.Super {
		switch class.Name {
		case lockPackage + "ReentrantLock", lockPackage + "ReentrantReadWriteLock$WriteLock":
			return holdsExclusively(m, m.RefField(lock, "sync"))
		case lockPackage + "ReentrantReadWriteLock", lockPackage + "ReentrantReadWriteLock$ReadLock":
			return holdsExclusively(m, m.RefField(lock, "sync")) || holdsForReading(m, m.RefField(lock, "sync"))
		}
	}
	if class := m.ClassOf(lock); !monitor && isOtherLock(m, class) {
		m.Assume("@GuardedBy was not checked for locks of the class " + class.JavaName() + ", whose holder is not known.")
		return true
	}
	return false
}

func holdsExclusively(m *vm.Machine, sync vm.Ref) bool {
	if m.UsesLibraryLocks() {
		return m.RefField(sync, "exclusiveOwnerThread") == m.Self().Object()
	}
	return m.HoldCount(sync) > 0
}

func holdsForReading(m *vm.Machine, sync vm.Ref) bool {
	if m.UsesLibraryLocks() {
		return m.CallVirtual(sync, "getReadHoldCount", "()I") != 0
	}
	return m.SharedCount(sync) > 0
}

// isOtherLock reports whether a class is locked in some way of its own, rather than by its monitor.
func isOtherLock(m *vm.Machine, class *vm.Class) bool {
	extends := func(name string) bool { return class.Extends(m.Class(name)) }
	if slices.ContainsFunc([]string{lockPackage + "Lock", lockPackage + "ReadWriteLock", "java/util/concurrent/Semaphore"}, extends) {
		return true
	}
	for ; class != nil; class = class.Super {
		if slices.ContainsFunc([]string{"unlock", "unlockWrite", "release", "leave"}, func(name string) bool { return class.Declared(name, "") != nil }) {
			return true
		}
	}
	return false
}
