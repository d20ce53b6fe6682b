package bench

import (
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"time"

	"github.com/shirou/gopsutil/v4/cpu"
	"github.com/shirou/gopsutil/v4/process"
)

// Where the system doesn't tell one of these figures, it is reported as zero.

var self = &process.Process{Pid: int32(os.Getpid())}

// coreTime is in seconds.
type coreTime struct{ busy, idle float64 }

type usage struct {
	process float64
	cores   []coreTime
}

func readUsage() (u usage) {
	if times, err := self.Times(); err == nil {
		u.process = times.User + times.System
	}
	cores, _ := cpu.Times(true)
	for _, c := range cores {
		u.cores = append(u.cores, coreTime{c.User + c.Nice + c.System + c.Irq + c.Softirq, c.Idle + c.Iowait + c.Steal})
	}
	return u
}

func (s *Series) addUsage(before, after usage) {
	s.CPUSeconds += after.process - before.process
	for i := range min(len(before.cores), len(after.cores)) {
		if i == len(s.cores) {
			s.cores = append(s.cores, coreTime{})
		}
		s.cores[i].busy += after.cores[i].busy - before.cores[i].busy
		s.cores[i].idle += after.cores[i].idle - before.cores[i].idle
	}
}

// watchMemory samples the resident memory until the function that it returns is called.
func watchMemory() (stop func() (peak uint64)) {
	debug.FreeOSMemory()
	done, result := make(chan struct{}), make(chan uint64)
	go func() {
		ticker := time.NewTicker(5 * time.Millisecond)
		defer ticker.Stop()
		for peak := uint64(0); ; {
			if info, err := self.MemoryInfo(); err == nil {
				peak = max(peak, info.RSS)
			}
			select {
			case <-ticker.C:
			case <-done:
				result <- peak
				return
			}
		}
	}()
	return func() uint64 {
		close(done)
		return <-result
	}
}

func hardware() string {
	model := "unknown processor"
	if all, err := cpu.Info(); err == nil && len(all) > 0 {
		model = all[0].ModelName
	}
	return fmt.Sprintf("%s, %d cores, %s/%s, %s", model, runtime.GOMAXPROCS(0), runtime.GOOS, runtime.GOARCH, runtime.Version())
}
