package cli

import (
	"fmt"
	"os"
	"runtime"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/sojourner-mc/sojourner/internal/classpath"
	"github.com/sojourner-mc/sojourner/internal/cluster"
)

func addClusterFlags(flags *pflag.FlagSet, access *cluster.Access, usage string) {
	flags.Var(parsed(&access.URL, parseText), "cluster", usage)
	flags.Var(parsed(&access.Credentials, parseText), "cluster-creds", "log in with the NATS credentials in `FILE` (default: $"+cluster.TokenVariable+")")
	flags.Var(parsed(&access.Authority, parseText), "cluster-ca", "use TLS, and trust the certificates in `FILE`")
	flags.Var(parsed(&access.Certificate, parseText), "cluster-cert", "show the server the certificate in `FILE`")
	flags.Var(parsed(&access.Key, parseText), "cluster-key", "the key of that certificate is in `FILE`")
}

func withToken(access cluster.Access) cluster.Access {
	access.Token = os.Getenv(cluster.TokenVariable)
	return access
}

func (a *app) workerCommand() *cobra.Command {
	var jdk string
	config := cluster.WorkerConfig{Threads: runtime.GOMAXPROCS(0), Say: a.say}
	command := &cobra.Command{
		Use:     "worker [flags] --cluster URL",
		Short:   "Take part in the searches of a cluster",
		Long:    "Explore states for the searches of a cluster, and hold a share of them. It may join\nand leave at any time. It needs the same build and the same JDK as the search.",
		Example: "  sojourner worker --cluster nats://127.0.0.1:4222",
		Args:    exactly(0, "worker takes only flags"),
		Run: a.action(func(command *cobra.Command, _ []string) (_ int, err error) {
			if config.URL == "" {
				return 0, inputErrorf("a worker needs a server.\nName one with --cluster nats://HOST:PORT.")
			} else if config.JDK, err = classpath.FindJDK(jdk); err != nil {
				return 0, err
			}
			if config.Access = withToken(config.Access); config.MemoryLimit == 0 {
				config.MemoryLimit = defaultMemoryLimit()
			}
			ctx, stop := a.interruptible(command.Context())
			defer stop()
			return statusSuccess, cluster.Work(ctx, config)
		}),
	}
	flags := command.Flags()
	addClusterFlags(flags, &config.Access, "join the NATS server at `URL`")
	addJDKFlag(flags, &jdk, defaultJDKHelp)
	flags.Var(parsed(&config.Threads, parseWorkers), "workers", "search with `N` threads (default: the cores)")
	flags.Var(parsed(&config.MemoryLimit, parseSize), "memory-limit", "hold no more states than fit in `SIZE` (default: 80% of the memory)")
	return command
}

func (a *app) clusterCommand() *cobra.Command {
	config := cluster.ServerConfig{Address: "127.0.0.1:4222"}
	serve := &cobra.Command{
		Use:   "serve [flags]",
		Short: "Run the NATS server through which workers share searches",
		Long:  "Run a NATS server with JetStream. Any address but loopback needs a token, in\n$" + cluster.TokenVariable + ".",
		Args:  exactly(0, "serve takes only flags"),
		Run: a.action(func(command *cobra.Command, _ []string) (int, error) {
			config.Token = os.Getenv(cluster.TokenVariable)
			ctx, stop := a.interruptible(command.Context())
			defer stop()
			return statusSuccess, cluster.Serve(ctx, config, func(url string) {
				_, _ = fmt.Fprintln(a.Out, "Serving the cluster at", url) // it can serve unheard
			})
		}),
	}
	serve.Flags().Var(parsed(&config.Address, parseText), "listen", "listen on `ADDRESS` (default: "+config.Address+")")
	serve.Flags().Var(parsed(&config.Certificate, parseText), "tls-cert", "use TLS, with the certificate in `FILE`")
	serve.Flags().Var(parsed(&config.Key, parseText), "tls-key", "the key of that certificate is in `FILE`")
	group := a.commandGroup(&cobra.Command{Use: "cluster", Short: "Spread searches over machines"})
	group.AddCommand(serve)
	return group
}
