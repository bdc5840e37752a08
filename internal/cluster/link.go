package cluster

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"encoding/gob"
	"errors"
	"fmt"
	"regexp"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/sojourner-mc/sojourner/internal/text"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

// TokenVariable is the environment variable that holds the token, for server and clients alike.
const TokenVariable = "SOJOURNER_CLUSTER_TOKEN"

// Access is how to reach a server. The URL may hold a user and a password, and the last four are files.
type Access struct {
	URL, Token                               string
	Credentials, Authority, Certificate, Key string
}

var secrets = regexp.MustCompile(`[^/,]*@`)

func (a Access) String() string { return text.Escape(secrets.ReplaceAllString(a.URL, "")) }

func mistake(format string, args ...any) error {
	return &verdict.InputError{Text: fmt.Sprintf(format, args...)}
}

// link is one connection. It is never mended: the server may have lost everything, so its users begin anew on another.
type link struct {
	// ctx ends with it.
	ctx     context.Context
	conn    *nats.Conn
	js      jetstream.JetStream
	jobs    jetstream.Stream
	leases  jetstream.KeyValue
	objects jetstream.ObjectStore
}

func (a Access) dial() (*link, error) {
	ctx, cancel := context.WithCancel(context.Background())
	options := []nats.Option{
		nats.Name("sojourner"), nats.NoReconnect(), nats.PingInterval(time.Second), nats.MaxPingsOutstanding(4), nats.FlusherTimeout(leaseTime), nats.Token(a.Token),
		nats.ClosedHandler(func(*nats.Conn) { cancel() }), nats.ErrorHandler(func(*nats.Conn, *nats.Subscription, error) {}),
	}
	if a.Credentials != "" {
		options = append(options, nats.UserCredentials(a.Credentials))
	}
	if a.Authority != "" {
		options = append(options, nats.RootCAs(a.Authority))
	}
	if a.Certificate != "" {
		options = append(options, nats.ClientCert(a.Certificate, a.Key))
	}
	l := &link{ctx: ctx}
	var err error
	if l.conn, err = nats.Connect(a.URL, options...); err != nil {
		cancel()
		cure := "Start one with sojourner cluster serve, or check the address."
		if errors.Is(err, nats.ErrAuthorization) {
			cure = "Set " + TokenVariable + ", or give --cluster-creds."
		} else if !errors.Is(err, nats.ErrNoServers) {
			cure = "Check the address, and the flags that begin with --cluster."
		}
		return nil, mistake("cannot reach the server at %s: %s.\n%s", a, text.Escape(secrets.ReplaceAllString(err.Error(), "")), cure)
	}
	if err := l.furnish(); err != nil {
		l.conn.Close()
		return nil, mistake("cannot use JetStream on the server at %s: %v.\nTurn it on, with file storage, for this account.", a, err)
	}
	return l, nil
}

// soon bounds one exchange with the server.
func (l *link) soon() context.Context {
	ctx, cancel := context.WithTimeout(l.ctx, leaseTime)
	context.AfterFunc(ctx, cancel)
	return ctx
}

func (l *link) furnish() (err error) {
	if l.js, err = jetstream.New(l.conn); err != nil {
		return err
	}
	// Two processes that make the same thing at once may trip each other up.
	for range 3 {
		var errs [3]error
		l.jobs, errs[0] = l.js.CreateOrUpdateStream(l.soon(), jetstream.StreamConfig{Name: jobStream, Subjects: []string{jobSubject}, Retention: jetstream.WorkQueuePolicy})
		if errors.Is(errs[0], context.DeadlineExceeded) {
			return errs[0]
		}
		l.leases, errs[1] = l.js.CreateOrUpdateKeyValue(l.soon(), jetstream.KeyValueConfig{Bucket: bucket, TTL: leaseTime})
		l.objects, errs[2] = l.js.CreateOrUpdateObjectStore(l.soon(), jetstream.ObjectStoreConfig{Bucket: bucket})
		if err = cmp.Or(errs[:]...); err == nil {
			break
		}
	}
	return err
}

// transferTime bounds the upload or the download of an object.
const transferTime = 2 * time.Minute

func encode(value any) ([]byte, error) {
	var encoded bytes.Buffer
	err := gob.NewEncoder(&encoded).Encode(value)
	return encoded.Bytes(), err
}

func (l *link) put(name string, data []byte) error {
	ctx, cancel := context.WithTimeout(l.ctx, transferTime)
	defer cancel()
	_, err := l.objects.PutBytes(ctx, name, data)
	return err
}

func (l *link) get(name string, into any) error {
	ctx, cancel := context.WithTimeout(l.ctx, transferTime)
	defer cancel()
	data, err := l.objects.GetBytes(ctx, name)
	if err != nil {
		return err
	}
	return gob.NewDecoder(bytes.NewReader(data)).Decode(into)
}

// objectHeader names the object that holds the value of a message, if that is too large for it.
const objectHeader = "Sojourner-Object"

func (l *link) pack(subject string, value any) (*nats.Msg, error) {
	message := nats.NewMsg(subject)
	data, err := encode(value)
	if err != nil || int64(len(data)) < l.conn.MaxPayload()/2 {
		message.Data = data
		return message, err
	}
	message.Header.Set(objectHeader, rand.Text())
	return message, l.put(message.Header.Get(objectHeader), data)
}

// unpack can read a large message only once.
func (l *link) unpack(header nats.Header, data []byte, into any) error {
	name := header.Get(objectHeader)
	if name == "" {
		return gob.NewDecoder(bytes.NewReader(data)).Decode(into)
	}
	defer func() { _ = l.objects.Delete(l.soon(), name) }() // or else the next search does
	return l.get(name, into)
}
