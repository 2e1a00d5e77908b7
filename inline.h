/* gcc and clang read this ahead of the C that mypyc writes. The rules index a list, unbox a float
   or check a thing's class a thousand times a tick, and each would otherwise be a call. */

#include <Python.h>

#pragma GCC diagnostic ignored "-Wattributes"

/* mypyc tests for an error after every step. Taken at the usual one in ten, those tests would make
   the end of a long function look rare, and its floats would be kept on the stack for their sake.
   clang's own odds are long enough, and it crashes on this builtin in an unoptimised function. */
#if !defined(__clang__) && __GNUC__ >= 9
#define __builtin_expect(test, usual) __builtin_expect_with_probability(test, usual, 0.9999)
#endif

/* This takes one jump where == takes two. A NaN passes too, and is then found to be no error. */
#define MAY_MARK_ERROR(value) (!__builtin_islessgreater(value, -113.0))

#define INLINED inline __attribute__((always_inline))
#define RARE __attribute__((cold))

#ifdef __clang__
#define UNOPTIMISED __attribute__((optnone, noinline))
#else
#define UNOPTIMISED __attribute__((optimize("O0")))
#endif

RARE __attribute__((pure)) PyObject *PyErr_Occurred(void);
RARE void PyErr_SetString(PyObject *, const char *);
RARE void CPy_AddTraceback(const char *, const char *, int, PyObject *);

/* The twins of sim/intrinsics.py. streamline.py points the calls at them. */

RARE int64_t CPyDef_intrinsics___truncated(double);
RARE __attribute__((pure)) double CPyDef_intrinsics___real_at(PyObject *, int64_t);
RARE char CPyDef_intrinsics___put_real(PyObject *, int64_t, double);

static INLINED int64_t twin_truncated(double value) {
    if (__builtin_expect(fabs(value) < 1e18, 1)) return (int64_t)value;
    return CPyDef_intrinsics___truncated(value);
}

static INLINED int64_t twin_floor_within(double value, double most) {
    value = most < value ? most : value;
    return (int64_t)(value > 0.0 ? value : 0.0);
}

static INLINED double twin_as_float(int64_t value) { return (double)value; }

static INLINED int has_real(PyObject *packed, int64_t index) {
    return PY_LITTLE_ENDIAN && (uint64_t)index < (size_t)Py_SIZE(packed) / sizeof(double);
}

static INLINED double twin_real_at(PyObject *packed, int64_t index) {
    double value;
    if (__builtin_expect(!has_real(packed, index), 0))
        return CPyDef_intrinsics___real_at(packed, index);
    memcpy(&value, PyBytes_AS_STRING(packed) + index * sizeof value, sizeof value);
    return value;
}

static INLINED char twin_put_real(PyObject *packed, int64_t index, double value) {
    if (__builtin_expect(!has_real(packed, index), 0))
        return CPyDef_intrinsics___put_real(packed, index, value);
    memcpy(PyByteArray_AS_STRING(packed) + index * sizeof value, &value, sizeof value);
    return 1;
}

static INLINED char twin_prefetch(PyObject *items, int64_t index) {
    if ((uint64_t)index < (size_t)PyList_GET_SIZE(items))
        for (int at = 0; at < 320; at += 64)
            __builtin_prefetch((char *)PyList_GET_ITEM(items, index) + at);
    return 1;
}

#ifndef Py_GIL_DISABLED

RARE void _Py_Dealloc(PyObject *);

__attribute__((always_inline)) size_t CPyTagged_FromFloat(double);
__attribute__((always_inline)) double CPyFloat_FromTagged(size_t);
__attribute__((always_inline)) double CPyFloat_Sqrt(double);
__attribute__((always_inline)) PyObject *CPyList_GetItem(PyObject *, size_t);
__attribute__((always_inline)) PyObject *CPyList_GetItemBorrow(PyObject *, size_t);
__attribute__((always_inline)) PyObject *CPyList_GetItemInt64(PyObject *, int64_t);
__attribute__((always_inline)) PyObject *CPyList_GetItemInt64Borrow(PyObject *, int64_t);

/* Knowing that the object was already held, the compiler can cancel this against its release. */
static INLINED void hold(PyObject *object) {
    if (Py_REFCNT(object) == 0) __builtin_unreachable();
    Py_INCREF(object);
}

static inline double as_double(PyObject *object) {
    if (__builtin_expect(PyFloat_CheckExact(object), 1)) return PyFloat_AS_DOUBLE(object);
    return PyFloat_AsDouble(object);
}

static inline int is_instance(PyObject *object, PyTypeObject *type) {
    /* With single inheritance, a class's ancestors are the tail of each subclass's. */
    PyTupleObject *ancestors = (PyTupleObject *)Py_TYPE(object)->tp_mro;
    Py_ssize_t place = Py_SIZE(ancestors) - Py_SIZE(type->tp_mro);
    if (place < 0) return 0;
    if (__builtin_expect(ancestors->ob_item[place] == (PyObject *)type, 1)) return 1;
    return PyType_IsSubtype(Py_TYPE(object), type);
}

#undef Py_INCREF
#define Py_INCREF(object) hold((PyObject *)(object))
#undef PyObject_TypeCheck
#define PyObject_TypeCheck(object, type) is_instance((PyObject *)(object), type)
#define PyFloat_AsDouble(object) as_double(object)

#endif
