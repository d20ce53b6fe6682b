package corpus

import (
	"context"
	"database/sql/driver"
	"math/bits"
	"strings"
	"unsafe"
)

// maxRows is the most that one statement inserts.
const maxRows = 64

// inserter writes many rows a statement, straight through the driver. The writer
// is a run's serial part, and database/sql's work on each argument would add half again.
type inserter struct {
	*connection
	table      string
	columns    int
	values     []driver.NamedValue
	statements [7]driver.Stmt // for 1, 2, 4 … maxRows rows
}

// add queues a row of the driver's own types.
func (in *inserter) add(row ...driver.Value) error {
	for _, value := range row {
		in.values = append(in.values, driver.NamedValue{Value: value})
	}
	if len(in.values) < maxRows*in.columns {
		return nil
	}
	return in.flush()
}

func (in *inserter) flush() error {
	rest := in.values
	in.values = in.values[:0]
	return in.explain(in.conn.Raw(func(conn any) (err error) {
		for len(rest) > 0 && err == nil {
			size := bits.Len(uint(len(rest)/in.columns)) - 1
			if in.statements[size] == nil {
				row := "(?" + strings.Repeat(",?", in.columns-1) + ")"
				query := "INSERT OR REPLACE INTO " + in.table + " VALUES " + row + strings.Repeat(","+row, 1<<size-1)
				if in.statements[size], err = conn.(driver.Conn).Prepare(query); err != nil {
					return err
				}
			}
			values := rest[:in.columns<<size]
			for i := range values {
				values[i].Ordinal = i + 1
			}
			_, err = in.statements[size].(driver.StmtExecContext).ExecContext(context.Background(), values)
			rest = rest[len(values):]
		}
		return err
	}))
}

func (in *inserter) close() {
	for _, statement := range in.statements {
		if statement != nil {
			_ = statement.Close() // it only repeats the last step's error
		}
	}
}

// lend has bytes stored as text without a copy. They must not change before the next flush.
func lend(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }
