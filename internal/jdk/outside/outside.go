// Package outside names the parts of the world that a program may not reach, and answers the
// harmless questions that the JDK asks about them.
package outside

import (
	"cmp"

	"golang.org/x/sys/unix"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/jdk/host"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

// refused lists, under a phrase, the classes whose native methods all end an execution.
var refused = map[string][]string{
	"opening a socket": {
		"sun/nio/ch/Net", "sun/nio/ch/UnixDomainSockets", "sun/nio/ch/InheritedChannel", "sun/nio/ch/SocketDispatcher",
		"sun/nio/ch/DatagramChannelImpl", "sun/nio/ch/ServerSocketChannelImpl", "sun/nio/ch/SocketChannelImpl",
		"java/net/PlainSocketImpl", "java/net/PlainDatagramSocketImpl", "java/net/AbstractPlainSocketImpl", "java/net/AbstractPlainDatagramSocketImpl",
		"sun/nio/ch/NativeSocketAddress", "sun/net/PortConfig", "jdk/net/LinuxSocketOptions", "jdk/net/MacOSXSocketOptions",
	},
	"opening a selector":               {"sun/nio/ch/EPoll", "sun/nio/ch/KQueue", "sun/nio/ch/EventFD", "sun/nio/ch/PollSelectorImpl"},
	"looking up a host's name":         {"java/net/Inet4AddressImpl", "java/net/Inet6AddressImpl", "sun/net/dns/ResolverConfigurationImpl"},
	"listing the network's interfaces": {"java/net/NetworkInterface"},
	"asking about a process":           {"java/lang/ProcessHandleImpl", "java/lang/ProcessHandleImpl$Info"},
	"watching files":                   {"sun/nio/fs/LinuxWatchService"},
	"calling native code": {
		"jdk/internal/loader/NativeLibraries", "jdk/internal/loader/NativeLibrary", "jdk/internal/loader/RawNativeLibraries", "java/lang/ClassLoader$NativeLibrary",
		"jdk/internal/foreign/abi/NativeEntryPoint", "jdk/internal/foreign/abi/UpcallLinker", "jdk/internal/foreign/abi/fallback/LibFallback",
	},
}

// ownProcess is the program's process id, which is fixed so that executions repeat.
const ownProcess = 4242

// Register adds this area to a library.
func Register(l *vm.Library) {
	for phrase, classes := range refused {
		for _, class := range classes {
			l.Class(class).Match(func(method *cf.Member) vm.Native {
				if method.Access&cf.AccNative == 0 {
					return nil
				}
				return host.Refuse(phrase)
			})
		}
	}
	l.Class("sun/nio/fs/PollingWatchService").Native("<init>", host.Refuse("watching files"))
	const display = "a display with no user; give one with --ui-script FILE or --ui-explore N"
	l.Class("java/awt/GraphicsEnvironment").Native("checkHeadless", host.Refuse(display)).Native("getLocalGraphicsEnvironment", func(c *vm.Call) {
		if c.JDK.Release < 17 { // it would load the class that a property of the launcher's names
			c.Unsupported(display)
		}
		c.Proceed()
	})
	l.Class("java/awt/EventQueue").Native("invokeLater invokeAndWait", host.Refuse(display))
	// Addresses are plain values, and work as on a host with IPv4 only.
	for _, class := range []string{"InetAddress", "Inet4Address", "Inet6Address", "InetAddressImplFactory", "DatagramPacket", "NetworkInterface"} {
		l.Class("java/net/"+class).Native("init()V isIPv6Supported", host.Nothing).Native("isIPv4Available", host.Constant(1))
	}
	l.Class("java/lang/ProcessHandleImpl").
		Native("initNative", host.Nothing).
		Native("getCurrentPid0", host.Constant(ownProcess)).
		Native("isAlive0", func(c *vm.Call) {
			if c.Long(0) != ownProcess {
				c.Unsupported("asking about a process")
			}
		})
	l.Class("sun/net/spi/DefaultProxySelector").Native("init()Z", host.Nothing) // the system has no proxy settings
	l.Class("jdk/internal/vm/ForeignLinkerSupport").Native("isSupported0", host.Refuse("calling native code"))
	l.Class("java/util/TimeZone").Native("getSystemTimeZoneID getSystemGMTOffsetID", func(c *vm.Call) { c.ReturnString("UTC") })
	registerSignals(l)
}

// registerSignals lets a program install handlers. No signal ever arrives.
func registerSignals(l *vm.Library) {
	l.Class("jdk/internal/misc/Signal").
		Native("findSignal0", func(c *vm.Call) {
			c.ReturnInt(cmp.Or(int(unix.SignalNum("SIG"+c.Text(0))), -1))
		}).
		Native("handle0", func(c *vm.Call) { c.Assume("No signal arrives.") }).
		Native("raise0", host.Refuse("raising a signal"))
}
