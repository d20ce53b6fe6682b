package cluster

import (
	"bytes"
	"context"
	"encoding/gob"
	"strconv"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/dictproc/dictproc/entry"
)

const (
	protocol     = 2
	streamPrefix = "DICTPROC_"
	// headroom is left in each message for its headers.
	headroom = 1 << 10
	// A worker reports progress well within ackWait, so a short one only hastens the return of a dead worker's batches.
	ackWait       = 5 * time.Second
	progressEvery = time.Second
	pollEvery     = 250 * time.Millisecond
	patience      = 5 * time.Second // for one request to the server
)

// The subjects of a run's stream. Each of the last two has a consumer of the same name.
const (
	setupSubject   = "setup"
	workSubject    = "work"
	resultsSubject = "results"
)

func subject(stream, kind string) string { return "dictproc." + stream + "." + kind }

// setup is all that a worker needs for a run.
type setup struct {
	Protocol int
	Profile  []byte
	Version  int64 // that the profile has for the coordinator, which covers the engine's
}

type work struct {
	Batch   int64
	Sources []entry.Source
}

// done has a result for each of a batch's sources, in order and without the source.
type done struct {
	Batch   int64
	Results []entry.Result
}

func encode[T setup | work | done](message T) []byte {
	var data bytes.Buffer
	_ = gob.NewEncoder(&data).Encode(message) // these types and a buffer can't fail
	return data.Bytes()
}

func decode[T setup | work | done](data []byte) (message T, err error) {
	err = gob.NewDecoder(bytes.NewReader(data)).Decode(&message)
	return message, err
}

// publishParts sends data in as many messages as the server's limit asks for. They
// carry no message id, as the server would drop a batch that is sent again.
func publishParts(ctx context.Context, js jetstream.JetStream, subject, whole string, data []byte) error {
	size := int(js.Conn().MaxPayload()) - headroom
	count := (len(data) + size - 1) / size
	for i := range count {
		header := nats.Header{"Whole": {whole}, "Part": {strconv.Itoa(i)}, "Parts": {strconv.Itoa(count)}}
		ctx, cancel := context.WithTimeout(ctx, patience)
		_, err := js.PublishMsg(ctx, &nats.Msg{Subject: subject, Header: header, Data: data[i*size : min(len(data), (i+1)*size)]})
		cancel()
		if err != nil {
			return err
		}
	}
	return nil
}

// assembly gathers parts, which may come twice and in any order, by their whole.
type assembly map[string]map[string][]byte

// add returns the whole once it is complete.
func (a assembly) add(header nats.Header, data []byte) []byte {
	whole := header.Get("Whole")
	if a[whole] == nil {
		a[whole] = map[string][]byte{}
	}
	parts := a[whole]
	parts[header.Get("Part")] = data
	if strconv.Itoa(len(parts)) != header.Get("Parts") {
		return nil
	}
	delete(a, whole)
	var joined []byte
	for i := range len(parts) {
		joined = append(joined, parts[strconv.Itoa(i)]...)
	}
	return joined
}

func pause(ctx context.Context, d time.Duration) {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
}
