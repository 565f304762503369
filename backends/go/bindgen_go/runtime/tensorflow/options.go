package tensorflow

// #include "glue.h"
import "C"

import (
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"

	"tfsdk/tensorflow/internal/field"
	"tfsdk/tensorflow/internal/wire"
)

// Options are the settings that TensorFlow fixes for a whole process. The zero value has the defaults.
type Options struct {
	IntraOpThreads int // that share the work of one op; 0 for one on each core
	InterOpThreads int // that run different ops at once; 0 for one on each core

	// StrictPlacement makes an op fail on a device that has no kernel for it. Otherwise it runs on
	// the CPU.
	StrictPlacement bool
	VirtualCPUs     int   // how many CPU devices there are; 0 for one
	VisibleDevices  []int // the accelerators to use, by number; nil for all, and empty for none
	MemoryGrowth    bool  // take an accelerator's memory as it is needed, and not all at once

	LogLevel LogLevel // can be set only before the library is opened
}

// LogLevel is the least severity of the messages that TensorFlow prints.
type LogLevel int

// The log levels.
const (
	LogDefault LogLevel = iota // that of the environment variable TF_CPP_MIN_LOG_LEVEL
	LogInfo
	LogWarning
	LogError
	LogFatal
)

var process struct {
	sync.Mutex
	options Options
	isFixed bool
}

// Configure sets the options of every session and context, so it must come before the first one.
// What the Config of a session or context sets takes precedence.
func Configure(options Options) error {
	process.Lock()
	defer process.Unlock()
	switch {
	case min(options.IntraOpThreads, options.InterOpThreads, options.VirtualCPUs) < 0:
		return invalidf("a count of threads or devices cannot be negative")
	case options.LogLevel < LogDefault || options.LogLevel > LogFatal:
		return invalidf("%d is not a log level", options.LogLevel)
	case process.isFixed:
		return errorf(FailedPrecondition, "Configure must come before the first session or context")
	case options.LogLevel != LogDefault && isLoaded.Load():
		return errorf(FailedPrecondition, "the log level must be set before any other use of TensorFlow")
	}
	process.options = options
	if options.LogLevel == LogDefault {
		return nil
	}
	return os.Setenv("TF_CPP_MIN_LOG_LEVEL", strconv.Itoa(int(options.LogLevel-LogInfo)))
}

// withProcessOptions returns a ConfigProto in which the fields of config come last, and so count.
func withProcessOptions(config []byte) []byte {
	process.Lock()
	defer process.Unlock()
	process.isFixed = true
	return append(process.options.configProto(), config...)
}

// acceleratorTypes returns each type of device, other than the CPU, that has a kernel.
func acceleratorTypes() (types []string) {
	withStatus(func(status *C.TF_Status) {
		buffer := C.TF_GetAllRegisteredKernels(status)
		if buffer == nil {
			return
		}
		defer C.TF_DeleteBuffer(buffer)
		kernels := wire.Parse(C.GoBytes(buffer.data, C.int(buffer.length)))
		for _, kernel := range wire.Repeated(kernels, field.KernelListKernel, wire.Parse) {
			name := string(wire.Find(kernel, field.KernelDefDeviceType).Data)
			if name != "CPU" && !slices.Contains(types, name) {
				types = append(types, name)
			}
		}
	})
	return types
}

func (o *Options) configProto() []byte {
	b := wire.AppendVarint(nil, field.ConfigProtoAllowSoftPlacement, bit(!o.StrictPlacement))
	b = wire.AppendVarint(b, field.ConfigProtoIntraOpParallelismThreads, int64(o.IntraOpThreads))
	b = wire.AppendVarint(b, field.ConfigProtoInterOpParallelismThreads, int64(o.InterOpThreads))
	setCount := func(deviceType string, count int) {
		entry := wire.AppendVarint(wire.AppendBytes(nil, field.CountEntryKey, deviceType), field.CountEntryValue, int64(count))
		b = wire.AppendBytes(b, field.ConfigProtoDeviceCount, entry)
	}
	if o.VirtualCPUs > 0 {
		setCount("CPU", o.VirtualCPUs)
	}
	if o.VisibleDevices != nil && len(o.VisibleDevices) == 0 {
		for _, deviceType := range acceleratorTypes() {
			setCount(deviceType, 0)
		}
	}
	numbers, _ := convertAll(o.VisibleDevices, func(number int) (string, error) { return strconv.Itoa(number), nil })
	devices := wire.AppendVarint(nil, field.GPUOptionsAllowGrowth, bit(o.MemoryGrowth))
	devices = wire.AppendBytes(devices, field.GPUOptionsVisibleDeviceList, strings.Join(numbers, ","))
	return wire.AppendBytes(wire.AppendBytes(b, field.ConfigProtoGpuOptions, devices), field.ConfigProtoPluggableDeviceOptions, devices)
}
