/* Hands the brushes to Python. viewer/gfx/compiled.py gives their types. */

#include <Python.h>

#include "brushes.h"

#define MAX_GRIDS 6

/* A grid, and the hold on its memory. */
typedef struct {
    Grid grid;
    Py_buffer buffer;
} Held;

/* A converter for "O&". It takes an array of rows, or a surface's view, which lists x first. */
static int hold(PyObject *object, Held *held, int x, int flags) {
    Py_buffer *buffer = &held->buffer;
    if (PyObject_GetBuffer(object, buffer, flags) < 0) return 0;
    if (buffer->ndim != 2 || buffer->itemsize != 4 || buffer->len == 0 || buffer->len > INT_MAX ||
        (buffer->strides[x] != 4 && buffer->shape[x] > 1)) {
        PyErr_SetString(PyExc_ValueError, "a brush needs rows of 4-byte items");
        return 0;
    }
    int width = (int)buffer->shape[x], height = (int)buffer->shape[!x];
    held->grid = (Grid){buffer->buf, buffer->strides[!x], width, height};
    return 1;
}

static int array(PyObject *object, void *held) { return hold(object, held, 1, PyBUF_STRIDES); }
static int view(PyObject *object, void *held) { return hold(object, held, 0, PyBUF_STRIDED); }

static bool agree(bool shapes_agree) {
    if (!shapes_agree) PyErr_SetString(PyExc_ValueError, "the shapes do not agree");
    return shapes_agree;
}

static PyObject *released(Held *held) {
    for (int n = 0; n < MAX_GRIDS; n++) PyBuffer_Release(&held[n].buffer);
    return PyErr_Occurred() ? NULL : Py_NewRef(Py_None);
}

#define RUN(call)                                   \
    do {                                            \
        PyThreadState *state = PyEval_SaveThread(); \
        bool had_memory = call;                     \
        PyEval_RestoreThread(state);                \
        if (!had_memory) PyErr_NoMemory();          \
    } while (0)

/* From a rectangle's x, y, width and height to its part within the grid. */
static Box within(const int rect[4], Grid grid) {
    Box box = {(int)clamped(rect[0], 0, grid.width), (int)clamped(rect[1], 0, grid.height), 0, 0};
    box.right = (int)clamped((double)rect[0] + rect[2], box.left, grid.width);
    box.bottom = (int)clamped((double)rect[1] + rect[3], box.top, grid.height);
    return box;
}

static PyObject *bands(PyObject *module, PyObject *args) {
    Held held[MAX_GRIDS] = {0};
    int left;
    if (PyArg_ParseTuple(args, "O&iO&O&", view, held, &left, array, held + 1, array, held + 2)) {
        Grid edges = held[1].grid, words = held[2].grid;
        bool wide_enough = words.width == 1 || words.width == edges.width;
        if (agree(left >= 0 && edges.height == words.height + 1 && wide_enough))
            RUN(paint_bands(held[0].grid, left, edges, words));
    }
    return released(held);
}

static PyObject *rock(PyObject *module, PyObject *args) {
    Held held[MAX_GRIDS] = {0};
    int sharing;
    if (PyArg_ParseTuple(args, "O&O&O&O&O&O&i", view, held, array, held + 1, array, held + 2, array,
                         held + 3, array, held + 4, view, held + 5, &sharing)) {
        Grid pixels = held[0].grid, rows = held[2].grid, pairs = held[3].grid;
        Grid edge = held[4].grid, tints = held[5].grid;
        if (agree(rows.height == 2 && rows.width == pixels.height && edge.width == pixels.width &&
                  pairs.height == 2 && pairs.width == (pixels.width + 1) / 2 && sharing > 0 &&
                  tints.width == pairs.width && tints.height > (pixels.height - 1) / sharing))
            RUN(paint_rock(pixels, held[1].grid, rows, pairs, edge, tints, sharing));
    }
    return released(held);
}

static PyObject *strokes(PyObject *module, PyObject *args) {
    Held held[MAX_GRIDS] = {0};
    int limit;
    if (PyArg_ParseTuple(args, "O&O&O&i", view, held, array, held + 1, array, held + 2, &limit))
        if (agree(held[1].grid.height == 6 && held[1].grid.width == held[2].grid.width))
            RUN(paint_strokes(held[0].grid, held[1].grid, held[2].grid, limit));
    return released(held);
}

static PyObject *stamps(PyObject *module, PyObject *args) {
    Held held[MAX_GRIDS] = {0};
    int clip[4];
    PyObject *views;
    if (!PyArg_ParseTuple(args, "O&(iiii)O!O&", view, held, clip, clip + 1, clip + 2, clip + 3,
                          &PyTuple_Type, &views, array, held + 1))
        return released(held);
    int count = (int)PyTuple_GET_SIZE(views), ready = 0;
    Held *each = PyMem_Calloc(count, sizeof(Held));
    Grid *textures = PyMem_Calloc(count, sizeof(Grid)), pixels = held[0].grid;
    if (each && textures) {
        for (; ready < count && view(PyTuple_GET_ITEM(views, ready), each + ready); ready++)
            textures[ready] = each[ready].grid;
        if (ready == count && agree(held[1].grid.height == 4))
            RUN(paint_stamps(pixels, within(clip, pixels), textures, count, held[1].grid));
        for (int n = 0; n < count; n++) PyBuffer_Release(&each[n].buffer);
    } else {
        PyErr_NoMemory();
    }
    PyMem_Free(each);
    PyMem_Free(textures);
    return released(held);
}

static PyObject *scaled(PyObject *module, PyObject *args) {
    Held held[MAX_GRIDS] = {0};
    int clip[4];
    double x, y, wide, tall;
    if (PyArg_ParseTuple(args, "O&(iiii)O&dddd", view, held, clip, clip + 1, clip + 2, clip + 3,
                         view, held + 1, &x, &y, &wide, &tall))
        RUN(blit_scaled(held[0].grid, within(clip, held[0].grid), held[1].grid, x, y, wide, tall));
    return released(held);
}

static PyObject *turned(PyObject *module, PyObject *args) {
    Held held[MAX_GRIDS] = {0};
    int clip[4], margin;
    Matrix m;
    if (PyArg_ParseTuple(args, "O&(iiii)O&(dddddd)i", view, held, clip, clip + 1, clip + 2,
                         clip + 3, view, held + 1, &m.a, &m.b, &m.c, &m.d, &m.e, &m.f, &margin))
        RUN(blit_turned(held[0].grid, within(clip, held[0].grid), held[1].grid, m, margin));
    return released(held);
}

static PyObject *yuv(PyObject *module, PyObject *args) {
    Held held[MAX_GRIDS] = {0};
    if (PyArg_ParseTuple(args, "w*O&", &held[0].buffer, array, held + 1)) {
        Grid pixels = held[1].grid;
        bool even_sides = pixels.width % 2 == 0 && pixels.height % 2 == 0;
        if (agree(even_sides && held[0].buffer.len == held[1].buffer.len / 8 * 3))
            RUN(convert_to_yuv(pixels, held[0].buffer.buf));
    }
    return released(held);
}

/* These two take plain runs of memory: floats to fill, the doubles of x, and a table of floats. */
static PyObject *interpolated(PyObject *module, PyObject *args) {
    Held held[MAX_GRIDS] = {0};
    Py_buffer *values = &held[0].buffer, *x = &held[1].buffer, *table = &held[2].buffer;
    int rows;
    double first, step;
    if (!PyArg_ParseTuple(args, "w*y*y*idd", values, x, table, &rows, &first, &step)) return NULL;
    Py_ssize_t count = x->len / 8, length = table->len / 4 / MAX(rows, 1);
    if (agree(values->len == rows * count * 4 && length > 1 && MAX(count, length) < INT_MAX))
        for (int row = 0; row < rows; row++)
            interpolate((float *)values->buf + row * count, x->buf, (int)count,
                        (float *)table->buf + row * length, (int)length, first, step);
    return released(held);
}

static PyObject *noise(PyObject *module, PyObject *args) {
    Held held[MAX_GRIDS] = {0};
    Py_buffer *values = &held[0].buffer, *x = &held[1].buffer, *table = &held[2].buffer;
    int first;
    if (!PyArg_ParseTuple(args, "w*y*y*i", values, x, table, &first)) return NULL;
    Py_ssize_t count = x->len / 8, length = table->len / 4;
    if (agree(values->len == count * 4 && length > 0 && MAX(count, length) < INT_MAX))
        smooth_noise(values->buf, x->buf, (int)count, table->buf, (int)length - 1, first);
    return released(held);
}

static PyMethodDef functions[] = {
    {"bands", bands, METH_VARARGS},
    {"rock", rock, METH_VARARGS},
    {"strokes", strokes, METH_VARARGS},
    {"stamps", stamps, METH_VARARGS},
    {"scaled", scaled, METH_VARARGS},
    {"turned", turned, METH_VARARGS},
    {"yuv", yuv, METH_VARARGS},
    {"interpolated", interpolated, METH_VARARGS},
    {"noise", noise, METH_VARARGS},
    {NULL},
};

static PyModuleDef definition = {PyModuleDef_HEAD_INIT, "a22_brushes", NULL, 0, functions};

PyMODINIT_FUNC PyInit_a22_brushes(void) { return PyModuleDef_Init(&definition); }
