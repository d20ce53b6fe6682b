// Package cluster runs the blueprint on other machines, with NATS JetStream as the
// queue. A run has one stream, which holds its setup, its work and its results.
package cluster

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// Server says how to reach NATS.
type Server struct {
	URL           string // may hold a user and password, or a token
	Credentials   string // the files for the client's standard options
	CA, Cert, Key string
}

// String is the address without its secrets.
func (s Server) String() string {
	addresses := strings.Split(s.URL, ",")
	for i, address := range addresses {
		addresses[i] = address[strings.LastIndexByte(address, '@')+1:]
	}
	if last := strings.LastIndexByte(s.URL, '@'); last >= 0 && strings.Contains(s.URL[:last], ",") {
		return s.URL[last+1:] // the comma may be part of a password
	}
	return strings.Join(addresses, ",")
}

// connect keeps reconnecting once it has connected, so that the server may restart.
func (s Server) connect() (*nats.Conn, jetstream.JetStream, error) {
	options := []nats.Option{nats.Name("dictproc"), nats.MaxReconnects(-1), nats.ReconnectWait(200 * time.Millisecond)}
	if s.Credentials != "" {
		options = append(options, nats.UserCredentials(s.Credentials))
	}
	if s.CA != "" {
		options = append(options, nats.RootCAs(s.CA))
	}
	if s.Cert != "" || s.Key != "" {
		options = append(options, nats.ClientCert(s.Cert, s.Key))
	}
	conn, err := nats.Connect(s.URL, options...)
	if err != nil {
		// An address that can't be parsed is quoted in its error, in whole or in part.
		if strings.Contains(s.URL, "@") && !errors.Is(err, nats.ErrNoServers) && !strings.HasPrefix(err.Error(), "nats: Authorization") && !strings.Contains(err.Error(), "tls") {
			err = errors.New("the address is not valid, or was refused")
		}
		return nil, nil, fmt.Errorf("NATS at %s: %w; start it with nats-server -js, and check --nats", s, err)
	}
	js, err := jetstream.New(conn)
	if err != nil {
		conn.Close()
		return nil, nil, err
	}
	return conn, js, nil
}
