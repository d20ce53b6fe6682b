package export

import "io"

// writeJSONL writes a JSON object a line.
func writeJSONL(w io.Writer, d Dictionary) error {
	var lines []byte
	for record, err := range d.Records {
		if err != nil {
			return err
		}
		lines = append(record.AppendJSON(lines), '\n')
		if len(lines) < flushBytes {
			continue
		}
		if _, err := w.Write(lines); err != nil {
			return err
		}
		lines = lines[:0]
	}
	_, err := w.Write(lines)
	return err
}
