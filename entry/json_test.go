package entry_test

import (
	"bytes"
	"encoding/json"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/dictproc/dictproc/entry"
)

var awkward = []string{
	"a", " ", `"`, `\`, ",", "}", "]", "<&>", "\n", "\r", "\t", "\x00", "\x1b", "\x7f",
	"\u0080", "\u009f", "\u00a0", "§", "é", "‧", "\u2028", "\u2029", "\u202a", "—", "€", "\ufffd", "𝔘",
}

// fill works by reflection, so that no field is left out.
func fill(r *rand.Rand, v reflect.Value, depth int) {
	switch v.Kind() {
	case reflect.String:
		for range r.IntN(4) {
			v.SetString(v.String() + awkward[r.IntN(len(awkward))])
		}
	case reflect.Int:
		v.SetInt(r.Int64N(3) * (r.Int64N(2000) - 10))
	case reflect.Struct:
		for i := range v.NumField() {
			fill(r, v.Field(i), depth)
		}
	case reflect.Pointer:
		if r.IntN(2) == 0 {
			v.Set(reflect.New(v.Type().Elem()))
			fill(r, v.Elem(), depth)
		}
	case reflect.Slice:
		size := r.IntN(3) * min(depth, 1)
		v.Set(reflect.MakeSlice(v.Type(), size, size))
		for i := range size {
			inner := v.Index(i)
			// A candidate is never empty.
			for fill(r, inner, depth-1); inner.Kind() == reflect.Slice && inner.Len() == 0; {
				fill(r, inner, 1)
			}
		}
	default:
		panic("fill can't make a " + v.Type().String())
	}
}

// jsonTokens keeps the order of members, and drops only the choice of escapes.
func jsonTokens(t *testing.T, data []byte) (tokens []json.Token) {
	t.Helper()
	if !json.Valid(data) || !utf8.Valid(data) {
		t.Fatalf("invalid JSON: %q", data)
	}
	for decoder := json.NewDecoder(bytes.NewReader(data)); ; {
		token, err := decoder.Token()
		if err != nil {
			return tokens
		}
		tokens = append(tokens, token)
	}
}

func checkEncoding(t *testing.T, record *entry.Record) {
	t.Helper()
	want, err := json.Marshal(record)
	if err != nil {
		t.Fatal(err)
	}
	got := record.AppendJSON(nil)
	if !reflect.DeepEqual(jsonTokens(t, got), jsonTokens(t, want)) {
		t.Fatalf("\n got %s\nwant %s", got, want)
	}
	if bytes.ContainsAny(got, "\n\r\x1b\x7f\u0080\u009f\u2028\u2029") {
		t.Fatalf("a control character or line separator is not escaped: %q", got)
	}
	var result entry.Result
	var back entry.Parsed
	result.Encode(&entry.Parsed{Record: *record})
	if err := result.Decode(&back); err != nil || !bytes.Equal(back.Body.AppendJSON(nil), result.Fields) {
		t.Fatalf("%s came back as %+v: %v", result.Fields, back.Body, err)
	}
}

func TestEncoderAgreesWithEncodingJSON(t *testing.T) {
	checkEncoding(t, &entry.Record{})
	r := rand.New(rand.NewPCG(1, 2))
	for i := range 200 {
		var record entry.Record
		fill(r, reflect.ValueOf(&record).Elem(), i%4)
		checkEncoding(t, &record)
	}
}

func TestFileNameNeedNotBeUTF8(t *testing.T) {
	for _, name := range []string{"caf\xe9.html", "\xc2ge.html", "a\xe2\x80", strings.Repeat("\xff", 3)} {
		checkEncoding(t, &entry.Record{Source: entry.Place{File: name}})
	}
}
