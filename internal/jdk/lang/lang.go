// Package lang implements the natives at the heart of java.lang: objects, classes, loaders,
// modules, strings, numbers, throwables and the system.
package lang

import "github.com/sojourner-mc/sojourner/internal/vm"

// Register adds this area to a library.
func Register(l *vm.Library) {
	registerObjects(l)
	registerClasses(l)
	registerLoaders(l)
	registerAssertions(l)
	registerBoxes(l)
	registerNumbers(l)
	registerThrowables(l)
	registerSystem(l)
	registerProperties(l)
	registerCaches(l)
}
