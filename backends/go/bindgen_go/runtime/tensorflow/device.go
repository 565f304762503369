package tensorflow

// #include "glue.h"
import "C"

import "fmt"

// Device is a processor that can run ops.
type Device struct {
	Name, Type       string
	MemoryLimitBytes int64
}

// String describes the device.
func (d Device) String() string {
	limit := "no memory limit"
	if d.MemoryLimitBytes >= 0 {
		limit = fmt.Sprintf("memory limit %d bytes", d.MemoryLimitBytes)
	}
	return fmt.Sprintf("(Device: name %q, type %s, %s)", d.Name, d.Type, limit)
}

func listDevices(get func(*C.TF_Status) *C.TF_DeviceList) (devices []Device, err error) {
	var list *C.TF_DeviceList
	if err := withStatus(func(status *C.TF_Status) { list = get(status) }); err != nil {
		return nil, err
	}
	defer C.TF_DeleteDeviceList(list)
	err = withStatus(func(status *C.TF_Status) {
		for i := C.int(0); i < C.TF_DeviceListCount(list); i++ {
			devices = append(devices, Device{
				Name:             C.GoString(C.TF_DeviceListName(list, i, status)),
				Type:             C.GoString(C.TF_DeviceListType(list, i, status)),
				MemoryLimitBytes: int64(C.TF_DeviceListMemoryBytes(list, i, status)),
			})
		}
	})
	return devices, err
}
