/* gcc and clang read this ahead of the C that mypyc writes. The rules index a list, unbox a float
   or check a thing's class a thousand times a tick, and each would otherwise be a call. */

#include <Python.h>

#ifndef Py_GIL_DISABLED

#pragma GCC diagnostic ignored "-Wattributes"

__attribute__((always_inline)) size_t CPyTagged_FromFloat(double);
__attribute__((always_inline)) double CPyFloat_FromTagged(size_t);
__attribute__((always_inline)) PyObject *CPyList_GetItem(PyObject *, size_t);
__attribute__((always_inline)) PyObject *CPyList_GetItemBorrow(PyObject *, size_t);
__attribute__((always_inline)) PyObject *CPyList_GetItemInt64(PyObject *, int64_t);
__attribute__((always_inline)) PyObject *CPyList_GetItemInt64Borrow(PyObject *, int64_t);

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

#undef PyObject_TypeCheck
#define PyObject_TypeCheck(object, type) is_instance((PyObject *)(object), type)
#define PyFloat_AsDouble(object) as_double(object)

#endif
