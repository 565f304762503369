// Package drop_in compiles only if the runtime has the API of TensorFlow's own Go package.
package drop_in

import (
	"io"
	"reflect"

	tf "tfsdk/tensorflow"
	"tfsdk/tensorflow/op"
)

var (
	_ func() string                                                       = tf.Version
	_ func(tf.DataType, []int64) reflect.Type                             = tf.TypeOf
	_ func(...int64) tf.Shape                                             = tf.MakeShape
	_ func() tf.Shape                                                     = tf.ScalarShape
	_ func(any) (*tf.Tensor, error)                                       = tf.NewTensor
	_ func(tf.DataType, []int64, io.Reader) (*tf.Tensor, error)           = tf.ReadTensor
	_ func() *tf.Graph                                                    = tf.NewGraph
	_ func(*tf.Graph, *tf.SessionOptions) (*tf.Session, error)            = tf.NewSession
	_ func(string, []string, *tf.SessionOptions) (*tf.SavedModel, error)  = tf.LoadSavedModel
	_ func(*tf.ContextOptions) (*tf.Context, error)                       = tf.NewContext
	_ func(*tf.Tensor) (*tf.TensorHandle, error)                          = tf.NewTensorHandle
	_ func(string) (*tf.LibraryHandler, error)                            = tf.LoadLibrary
	_ func() *op.Scope                                                    = op.NewScope
	_ func(*tf.Graph) *op.Scope                                           = op.NewScopeWithGraph
	_ func(*op.Scope, any) tf.Output                                      = op.Const
	_ func(*op.Scope, []tf.Output, []tf.Output, ...tf.Output) []tf.Output = op.Gradients
)

var _ = []tf.DataType{
	tf.Float, tf.Double, tf.Int32, tf.Uint32, tf.Uint8, tf.Int16, tf.Int8, tf.String, tf.Complex64, tf.Complex,
	tf.Int64, tf.Uint64, tf.Bool, tf.Qint8, tf.Quint8, tf.Qint32, tf.Bfloat16, tf.Qint16, tf.Quint16, tf.Uint16,
	tf.Complex128, tf.Half, tf.Float8e5m2, tf.Float8e4m3fn, tf.Int4, tf.Uint4,
}

// Fields have these types and this order, since a literal need not name them.
var _ = []any{
	tf.GraphImportOptions{Prefix: "", Device: ""},
	tf.OpSpec{"", "", []tf.Input{tf.Output{}, tf.OutputList([]tf.Output{})}, map[string]any{}, []*tf.Operation{}, ""},
	tf.Output{&tf.Operation{}, int(0)},
	tf.Consumer{&tf.Operation{}, int(0)},
	tf.SessionOptions{"", []byte{}},
	tf.ContextOptions{[]byte{}, false},
	tf.Device{"", "", int64(0)},
	tf.Signature{map[string]tf.TensorInfo{}, map[string]tf.TensorInfo{}, ""},
}

// Programs get these two from LoadSavedModel. They have more fields here, so a literal must name them.
var _ = []any{
	tf.SavedModel{Session: &tf.Session{}, Graph: &tf.Graph{}, Signatures: map[string]tf.Signature{}},
	tf.TensorInfo{Name: "", DType: tf.Float, Shape: tf.Shape{}},
}

type runner interface {
	Run(map[tf.Output]*tf.Tensor, []tf.Output, []*tf.Operation) ([]*tf.Tensor, error)
}

type deviceLister interface{ ListDevices() ([]tf.Device, error) }

var _ interface {
	NumDimensions() int
	Size(int) int64
	IsFullySpecified() bool
	ToSlice() ([]int64, error)
	String() string
} = tf.Shape{}

var _ interface {
	DataType() tf.DataType
	Shape() []int64
	Reshape([]int64) error
	Value() any
	io.Closer
	WriteContentsTo(io.Writer) (int64, error)
} = &tf.Tensor{}

var _ interface {
	AddOperation(tf.OpSpec) (*tf.Operation, error)
	Operation(string) *tf.Operation
	Operations() []tf.Operation
	Import([]byte, string) error
	ImportWithOptions([]byte, tf.GraphImportOptions) error
	io.WriterTo
	AddGradients(string, []tf.Output, []tf.Output, []tf.Output) ([]tf.Output, error)
} = &tf.Graph{}

var _ interface{ AddInputMapping(string, int, tf.Output) } = &tf.GraphImportOptions{}

var _ interface {
	Name() string
	Type() string
	Device() string
	NumInputs() int
	NumOutputs() int
	Output(int) tf.Output
	OutputListSize(string) (int, error)
	Attr(string) (any, error)
} = &tf.Operation{}

var _ interface {
	DataType() tf.DataType
	Shape() tf.Shape
	Consumers() []tf.Consumer
} = tf.Output{}

var _ interface {
	DataType() tf.DataType
	Producer() tf.Output
} = tf.Consumer{}

var _ interface {
	runner
	deviceLister
	io.Closer
	NewPartialRun([]tf.Output, []tf.Output, []*tf.Operation) (*tf.PartialRun, error)
} = &tf.Session{}

var (
	_ runner                       = &tf.PartialRun{}
	_ deviceLister                 = &tf.Context{}
	_ interface{ String() string } = tf.Device{}
)

var _ interface {
	DataType() tf.DataType
	Shape() ([]int64, error)
	DeviceName() (string, error)
	BackingDeviceName() (string, error)
	ToTensor() (*tf.Tensor, error)
	CopyToDevice(*tf.Context, string) (*tf.TensorHandle, error)
} = &tf.TensorHandle{}

var _ interface {
	SubScope(string) *op.Scope
	WithControlDependencies(...*tf.Operation) *op.Scope
	WithDevice(string) *op.Scope
	AddOperation(tf.OpSpec) *tf.Operation
	Err() error
	UpdateErr(string, error)
	Finalize() (*tf.Graph, error)
} = &op.Scope{}
