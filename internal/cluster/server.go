package cluster

import (
	"cmp"
	"context"
	"fmt"
	"net"
	"os"
	"strconv"
	"time"

	"github.com/nats-io/nats-server/v2/server"
)

// ServerConfig describes an embedded NATS server. Certificate and Key are files, and turn TLS on.
type ServerConfig struct{ Address, Token, Certificate, Key string }

// complaints keeps the reason why a server does not start.
type complaints struct {
	server.Logger
	fatal chan string
}

func (complaints) Noticef(string, ...any) {}
func (complaints) Warnf(string, ...any)   {}
func (complaints) Errorf(string, ...any)  {}

func (c complaints) Fatalf(format string, args ...any) {
	select {
	case c.fatal <- fmt.Sprintf(format, args...):
	default:
	}
}

// Serve runs a server until the context ends. Nothing in it need outlive it, since the leader of a search has all that.
func Serve(ctx context.Context, config ServerConfig, ready func(url string)) error {
	options, err := config.options()
	if err != nil {
		return err
	}
	if options.StoreDir, err = os.MkdirTemp("", "sojourner-cluster-"); err != nil {
		return mistake("cannot make a temporary folder: %v.\nSet TMPDIR to a folder that can be written.", err)
	}
	defer func() { _ = os.RemoveAll(options.StoreDir) }() // a leftover does no harm
	s, err := server.NewServer(options)
	if err != nil {
		return mistake("cannot start the server: %v.\nCheck its flags.", err)
	}
	log := complaints{fatal: make(chan string, 1)}
	s.SetLogger(log, false, false)
	defer s.WaitForShutdown()
	defer s.Shutdown()
	for s.Start(); !s.ReadyForConnections(50 * time.Millisecond); {
		select {
		case reason := <-log.fatal:
			return mistake("cannot start the server: %s.\nGive --listen another address.", reason)
		case <-ctx.Done():
			return nil
		default:
		}
	}
	ready(s.ClientURL())
	<-ctx.Done()
	return nil
}

func (c ServerConfig) options() (*server.Options, error) {
	host, digits, splitErr := net.SplitHostPort(c.Address)
	port, err := strconv.ParseUint(digits, 10, 16)
	if cmp.Or(splitErr, err) != nil {
		return nil, mistake("%q is no address.\nWrite one as 127.0.0.1:4222.", c.Address)
	}
	if c.Token == "" && host != "localhost" && !net.ParseIP(host).IsLoopback() {
		return nil, mistake("a server on %s would let anyone run programs on the workers.\nSet %s to a secret, or listen on 127.0.0.1.", c.Address, TokenVariable)
	}
	options := &server.Options{Host: host, Port: int(port), Authorization: c.Token, JetStream: true, NoSigs: true}
	if port == 0 {
		options.Port = server.RANDOM_PORT
	}
	if c.Certificate != "" || c.Key != "" {
		if options.TLSConfig, err = server.GenTLSConfig(&server.TLSConfigOpts{CertFile: c.Certificate, KeyFile: c.Key}); err != nil {
			return nil, mistake("cannot use the certificate: %v.\nGive --tls-cert and --tls-key files in PEM.", err)
		}
	}
	return options, nil
}
