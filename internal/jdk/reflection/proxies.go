package reflection

import (
	"github.com/sojourner-mc/sojourner/internal/jdk/lang"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

// The JDK's own generator writes proxy classes, once for each loader and list of interfaces.
func registerProxies(l *vm.Library) {
	l.Class("java/lang/reflect/Proxy").Silent("getProxyConstructor isProxyClass")
	l.Class("jdk/internal/misc/Unsafe").Native("defineClass0", func(c *vm.Call) { lang.Define(c, c.Ref(5), c.Ref(1), 2, c.Ref(6), false) })
}
