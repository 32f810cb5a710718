"""Stands in for numba in the portable folder, where it and its compiler would be the largest thing.

chainladder needs `sparse`, which has numba compile its loops. They are ordinary Python, and here run as such.
PyInstaller runs this before the program.
"""


def _stand_in():
    import sys
    from types import ModuleType, SimpleNamespace

    def as_written(function=None, **_):
        return function if callable(function) else as_written

    class List(list):
        @classmethod
        def empty_list(cls, _kind):
            return cls()

    def nothing(*_, **__):
        return None

    numba, typed = ModuleType("numba"), ModuleType("numba.typed")
    typed.List = List
    vars(numba).update(
        jit=as_written,
        njit=as_written,
        literal_unroll=iter,
        typed=typed,
        from_dtype=nothing,
        types=SimpleNamespace(intp=None, Array=nothing),
        np=SimpleNamespace(numpy_support=SimpleNamespace(from_dtype=nothing)),
    )
    sys.modules.update({"numba": numba, "numba.typed": typed})


_stand_in()
del _stand_in
