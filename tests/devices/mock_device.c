// A pluggable device of the type MOCK, which stands in for a GPU in tests.
//
// As with a GPU, the host cannot read its memory, and it has kernels for few ops: AddV2 and Neg on
// floats. All work is done at once, so streams, events and timers have nothing to do.
// The environment variable MOCK_DEVICES sets the number of devices, which is 1 by default.

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "tensorflow/c/experimental/stream_executor/stream_executor.h"
#include "tensorflow/c/kernels.h"

enum { kAlignment = 256, kMaxRank = 8 };
static const size_t kCapacity = (size_t)1 << 30;

// TensorFlow gets addresses in `visible`, which faults on any access. The bytes are in `backing`.
static char* visible;
static char* backing;
static atomic_size_t used;

static void* bytes_at(const void* address) { return backing + ((const char*)address - visible); }

static size_t aligned(size_t size) { return (size + kAlignment - 1) / kAlignment * kAlignment; }

// Serves every callback that returns nothing and has nothing to do. Its arguments are ignored.
static void nothing() {}

// Memory

// TensorFlow's own allocator takes a few large regions and keeps them, so none is given back.
static void allocate(const SP_Device* device, uint64_t size, int64_t space,
                     SP_DeviceMemoryBase* memory) {
  size_t start = atomic_fetch_add(&used, aligned(size));
  memory->struct_size = SP_DEVICE_MEMORY_BASE_STRUCT_SIZE;
  memory->opaque = start + size <= kCapacity ? visible + start : NULL;
  memory->size = size;
}

static void* allocate_on_host(const SP_Device* device, uint64_t size) {
  return aligned_alloc(kAlignment, aligned(size));
}

static void free_on_host(const SP_Device* device, void* memory) { free(memory); }

static TF_Bool no_statistics(const SP_Device* device, SP_AllocatorStats* statistics) { return 0; }

static TF_Bool report_usage(const SP_Device* device, int64_t* available, int64_t* total) {
  *available = *total = kCapacity;
  return 1;
}

static void download_now(const SP_Device* device, void* to, const SP_DeviceMemoryBase* from,
                         uint64_t size, TF_Status* status) {
  memcpy(to, bytes_at(from->opaque), size);
}

static void upload_now(const SP_Device* device, SP_DeviceMemoryBase* to, const void* from,
                       uint64_t size, TF_Status* status) {
  memcpy(bytes_at(to->opaque), from, size);
}

static void copy_now(const SP_Device* device, SP_DeviceMemoryBase* to,
                     const SP_DeviceMemoryBase* from, uint64_t size, TF_Status* status) {
  upload_now(device, to, bytes_at(from->opaque), size, status);
}

static void download(const SP_Device* device, SP_Stream stream, void* to,
                     const SP_DeviceMemoryBase* from, uint64_t size, TF_Status* status) {
  download_now(device, to, from, size, status);
}

static void upload(const SP_Device* device, SP_Stream stream, SP_DeviceMemoryBase* to,
                   const void* from, uint64_t size, TF_Status* status) {
  upload_now(device, to, from, size, status);
}

static void copy(const SP_Device* device, SP_Stream stream, SP_DeviceMemoryBase* to,
                 const SP_DeviceMemoryBase* from, uint64_t size, TF_Status* status) {
  copy_now(device, to, from, size, status);
}

// Streams and events

static char token;  // any address but null serves for a stream or an event

static void create_stream(const SP_Device* device, SP_Stream* stream, TF_Status* status) {
  *stream = (SP_Stream)&token;
}

static void create_event(const SP_Device* device, SP_Event* event, TF_Status* status) {
  *event = (SP_Event)&token;
}

static SE_EventStatus event_status(const SP_Device* device, SP_Event event) {
  return SE_EVENT_COMPLETE;
}

static TF_Bool call_back(const SP_Device* device, SP_Stream stream, SE_StatusCallbackFn callback,
                         void* argument) {
  TF_Status* status = TF_NewStatus();
  callback(argument, status);
  TF_DeleteStatus(status);
  return 1;
}

static uint64_t no_time(SP_Timer timer) { return 0; }

// The platform

static void count_devices(const SP_Platform* platform, int* count, TF_Status* status) {
  const char* setting = getenv("MOCK_DEVICES");
  *count = setting ? atoi(setting) : 1;
}

static void create_device(const SP_Platform* platform, SE_CreateDeviceParams* parameters,
                          TF_Status* status) {
  parameters->device->struct_size = SP_DEVICE_STRUCT_SIZE;
  parameters->device->ordinal = parameters->ordinal;
}

static void create_device_functions(const SP_Platform* platform,
                                    SE_CreateDeviceFnsParams* parameters, TF_Status* status) {
  parameters->device_fns->struct_size = SP_DEVICE_FNS_STRUCT_SIZE;
}

static void create_timer_functions(const SP_Platform* platform, SP_TimerFns* functions,
                                   TF_Status* status) {
  functions->nanoseconds = no_time;
}

static void create_executor(const SP_Platform* platform, SE_CreateStreamExecutorParams* parameters,
                            TF_Status* status) {
  *parameters->stream_executor = (SP_StreamExecutor){
      .struct_size = SP_STREAMEXECUTOR_STRUCT_SIZE,
      .allocate = allocate,
      .deallocate = nothing,
      .host_memory_allocate = allocate_on_host,
      .host_memory_deallocate = free_on_host,
      .get_allocator_stats = no_statistics,
      .device_memory_usage = report_usage,
      .create_stream = create_stream,
      .destroy_stream = nothing,
      .create_stream_dependency = nothing,
      .get_stream_status = nothing,
      .create_event = create_event,
      .destroy_event = nothing,
      .get_event_status = event_status,
      .record_event = nothing,
      .wait_for_event = nothing,
      .create_timer = nothing,
      .destroy_timer = nothing,
      .start_timer = nothing,
      .stop_timer = nothing,
      .memcpy_dtoh = download,
      .memcpy_htod = upload,
      .memcpy_dtod = copy,
      .sync_memcpy_dtoh = download_now,
      .sync_memcpy_htod = upload_now,
      .sync_memcpy_dtod = copy_now,
      .block_host_for_event = nothing,
      .block_host_until_done = nothing,
      .synchronize_all_activity = nothing,
      .mem_zero = nothing,
      .memset = (void*)nothing,
      .memset32 = nothing,
      .host_callback = call_back,
  };
}

void SE_InitPlugin(SE_PlatformRegistrationParams* parameters, TF_Status* status) {
  const int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;
  visible = mmap(NULL, kCapacity, PROT_NONE, flags, -1, 0);
  backing = mmap(NULL, kCapacity, PROT_READ | PROT_WRITE, flags, -1, 0);
  *parameters->platform = (SP_Platform){
      .struct_size = SP_PLATFORM_STRUCT_SIZE,
      .name = "MOCK_PLATFORM",
      .type = "MOCK",
      .use_bfc_allocator = 1,
      .force_memory_growth = 1,
  };
  *parameters->platform_fns = (SP_PlatformFns){
      .struct_size = SP_PLATFORM_FNS_STRUCT_SIZE,
      .get_device_count = count_devices,
      .create_device = create_device,
      .destroy_device = nothing,
      .create_device_fns = create_device_functions,
      .destroy_device_fns = nothing,
      .create_stream_executor = create_executor,
      .destroy_stream_executor = nothing,
      .create_timer_fns = create_timer_functions,
      .destroy_timer_fns = nothing,
  };
  parameters->destroy_platform = nothing;
  parameters->destroy_platform_fns = nothing;
}

// Kernels

// Sets the output to the sum of the inputs times `sign`. Smaller inputs repeat to fill the largest.
static void signed_sum(TF_OpKernelContext* context, float sign) {
  TF_Status* status = TF_NewStatus();
  TF_Tensor* inputs[2];
  int count = TF_NumInputs(context), largest = 0;
  for (int i = 0; i < count; i++) {
    TF_GetInput(context, i, &inputs[i], status);
    if (TF_TensorElementCount(inputs[i]) > TF_TensorElementCount(inputs[largest])) largest = i;
  }
  int64_t dims[kMaxRank], size = TF_TensorElementCount(inputs[largest]);
  int rank = TF_NumDims(inputs[largest]);
  for (int axis = 0; axis < rank; axis++) dims[axis] = TF_Dim(inputs[largest], axis);
  TF_Tensor* output = TF_AllocateOutput(context, 0, TF_FLOAT, dims, rank, size * 4, status);
  for (int64_t at = 0; at < size; at++) {
    float sum = 0;
    for (int i = 0; i < count; i++) {
      const float* values = bytes_at(TF_TensorData(inputs[i]));
      sum += values[at % TF_TensorElementCount(inputs[i])];
    }
    ((float*)bytes_at(TF_TensorData(output)))[at] = sign * sum;
  }
  for (int i = 0; i < count; i++) TF_DeleteTensor(inputs[i]);
  TF_DeleteTensor(output);
  TF_DeleteStatus(status);
}

static void add(void* kernel, TF_OpKernelContext* context) { signed_sum(context, 1); }

static void negate(void* kernel, TF_OpKernelContext* context) { signed_sum(context, -1); }

static void register_kernel(const char* op, void (*compute)(void*, TF_OpKernelContext*)) {
  TF_Status* status = TF_NewStatus();
  TF_KernelBuilder* builder = TF_NewKernelBuilder(op, "MOCK", NULL, compute, NULL);
  TF_KernelBuilder_TypeConstraint(builder, "T", TF_FLOAT, status);
  TF_RegisterKernelBuilder(op, builder, status);
  TF_DeleteStatus(status);
}

void TF_InitKernel(void) {
  register_kernel("AddV2", add);
  register_kernel("Neg", negate);
}
