"""No use of the package, from any thread, makes the library touch memory that is not there."""

import contextlib
import copy
import itertools
import mmap
import pickle
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import sinew
from reference import X, close, refused, square
from sinew._raw import abi
from sinew._raw.borrows import Borrows
from sinew._raw.exports import Export
from sinew._raw.memory import Pointer
from sinew._raw.numbers import U8, U32, VEC3

RED = (255, 0, 0)
EXPORTS = [item for item in vars(abi).values() if isinstance(item, Export)]


class Meddling:
    """An argument that does something else while it is being converted."""

    def __init__(self, value, act):
        self.value, self.act = value, act

    def __array__(self, dtype=None, copy=None):
        self.act()
        return np.asarray(self.value)


def race(*jobs):
    """Runs the first job, and the others over and over on their own threads until it ends."""
    done, interval = threading.Event(), sys.getswitchinterval()

    def repeat(job):
        while not done.is_set():
            job()

    sys.setswitchinterval(1e-5)
    with ThreadPoolExecutor(len(jobs)) as pool:
        others = [pool.submit(repeat, job) for job in jobs[1:]]
        try:
            jobs[0]()
        finally:
            done.set()
            sys.setswitchinterval(interval)
    for other in others:
        other.result()


def test_a_copy_of_an_edited_skeleton_is_a_snapshot():
    editor = sinew.Editor2()
    editor.add_bone(None, (3, 4), 1, name="first")
    editor.skeleton.pose.rotation[0] = 0.5
    wanted, snapshot = editor.skeleton.forward_kinematics(), copy.copy(editor.skeleton)
    editor.skeleton.pose.rotation[0] = 0
    for _ in range(50):
        editor.add_bone(None, (1, 2), 1)
    assert (len(snapshot), snapshot.find("first")) == (1, 0)
    close(pickle.loads(pickle.dumps(snapshot)).forward_kinematics(), wanted, 0)


def test_a_copy_of_an_editor_goes_its_own_way():
    editor = sinew.Editor2()
    root = editor.add_bone(None, (3, 4), 1)
    twin = copy.copy(editor)
    editor.remove(root)
    twin.add_bone(root, (1, 0), 2)
    assert (len(editor.skeleton), len(twin.skeleton)) == (0, 2)
    close(twin.skeleton.world_tip(1), (6, 4))


def test_threads_see_an_editor_before_an_edit_or_after_it():
    editor = sinew.Editor2()

    def edit():
        for _ in range(5):
            root = editor.add_bone(None, (1, 0), 1)
            for _ in range(20):
                editor.add_bone(root, (0, 0), 1)
            editor.remove(root)

    def read():
        assert (editor.skeleton.forward_kinematics()[:, 0, 2] == 1).all()
        assert all(bone.length == 1 for bone in editor.skeleton.bones)

    race(edit, read)


def test_a_count_that_changes_on_the_way_is_refused():
    skeleton = sinew.Skeleton2([sinew.Bone2(-1, (0, 0), 1)])
    longer = type("Longer", (sinew.Rig3,), {"__len__": lambda _: 1000})
    with refused("BUFFER_TOO_SMALL", "joints"):
        longer([-1], [X])

    skeleton.__class__ = type("Longer", (sinew.Skeleton2,), {"__len__": lambda _: 2})
    skeleton.pose = sinew.Skeleton2([sinew.Bone2(-1, (0, 0), 1)] * 2).pose
    with refused("BUFFER_TOO_SMALL", "bones"):
        skeleton.world_tip(1)


@pytest.mark.parametrize("export", EXPORTS, ids=lambda export: export.name)
def test_no_buffer_of_any_export_may_be_short(export, monkeypatch):
    """Every count is 5, and each pointer in turn has fewer elements behind it than that."""
    monkeypatch.setattr(export, "_invoke", lambda _: 0)

    def takes_count(ctype):
        return getattr(getattr(ctype, "to", None), "takes_count", False)

    def argument(name, ctype, count):
        if isinstance(ctype, Pointer):
            is_single = count and (name not in export._lengths or takes_count(ctype))
            lead = () if is_single else (count,)
            return (ctype.to or U8).zeros(*lead) if type(ctype) is Pointer else "text"
        return 5 if ctype.dtype == np.uintp else 0

    for short, ctype in export._parameters:
        length = export._lengths.get(short)
        assert length or not takes_count(ctype), f"nothing counts the buffers of {short}"
        if type(ctype) is Pointer and not (length and "." in length.counter):
            few = 5 * length.factor - 1 if length and not takes_count(ctype) else 0
            arguments = [
                argument(name, it, few if name == short else 99) for name, it in export._parameters
            ]
            with refused("BUFFER_TOO_SMALL", short):
                export(*arguments)


def test_streams_and_nested_structs_are_measured_too():
    three, index = VEC3.zeros(3), U32.zeros(999)

    def build(**changes):
        fields = {"positions": abi.Stream(data=three), "vertex_count": 3} | changes
        abi.pick_index_build(abi.Mesh(**fields), index, len(index))

    build()
    for changes in ({"vertex_count": 4}, {"positions": abi.Stream(data=three, stride=16)}):
        with refused("BUFFER_TOO_SMALL", "positions"):
            build(**changes)
    with refused("BUFFER_TOO_SMALL", "indices"):
        build(indices=U32.zeros(5), triangle_count=2)
    with refused("BUFFER_TOO_SMALL", "weights"):
        streams = {
            "joints": abi.Stream(data=U32.zeros(4)),
            "weights": abi.Stream(data=U32.zeros(3)),
        }
        abi.influences_check(abi.Influences(**streams), 2, 1)
    image = abi.Image(pixels=U8.zeros(15), size=16, width=4, height=4, format=abi.FORMAT_R8)
    canvas = abi.Canvas(maps=abi.Map.stack([abi.Map(image=image)], "map"), map_count=1)
    with refused("BUFFER_TOO_SMALL", "pixels"):
        abi.canvas_uv_position.each(canvas, (0, 0))
    image.held.clear()
    with refused("NULL_POINTER", "pixels"):
        abi.image_fill(image, RED)
    with pytest.raises(TypeError, match="index"):
        abi.pick_index_build(square(), three, 3)


def test_an_array_cannot_be_taken_away_during_a_call():
    image = np.zeros((4, 4, 3), np.uint8)
    grown, mapped = bytearray(48), mmap.mmap(-1, 48)
    for array, take_away in [
        (image, lambda: image.resize((99, 99, 3), refcheck=False)),
        (image[1:3, ::1], lambda: image.resize((99, 99, 3), refcheck=False)),
        (np.asarray(memoryview(image)), lambda: image.resize((99, 99, 3), refcheck=False)),
        (np.ndarray((4, 4, 3), np.uint8, grown), grown.clear),
        (np.ndarray((4, 4, 3), np.uint8, mapped), mapped.close),
    ]:

        def attempt(take_away=take_away):
            with pytest.raises((ValueError, BufferError)):
                take_away()

        array[:] = 0
        sinew.fill_image(array, Meddling(RED, attempt))
        assert (array == RED).all()
    image.resize((5, 5, 3), refcheck=False)
    grown.clear()
    mapped.close()


def test_an_array_that_has_lost_its_memory_is_refused():
    image, mapped = np.zeros((64, 64), np.uint8), mmap.mmap(-1, 4096)
    views = image[8:], np.ndarray((64, 64), np.uint8, mapped)
    canvases = [sinew.Canvas(view, sinew.Layout(1)) for view in views]
    image.resize((1, 1), refcheck=False)
    mapped.close()
    for canvas in canvases:
        with pytest.raises(ValueError, match=r"outside the memory|closed"):
            canvas.dab(0, (9, 9), RED)
    with pytest.raises(ValueError, match="outside the memory"):
        sinew.fill_image(np.lib.stride_tricks.as_strided(image, (99, 99), (99, 1)), RED)


def test_an_array_that_lies_about_its_shape_is_painted_as_it_is():
    lies = {"shape": (999, 999), "strides": (999, 1), "nbytes": 999**2}
    memory = np.zeros((3, 4), np.uint8)
    sinew.fill_image(memory[:2].view(type("Liar", (np.ndarray,), lies)), (7, 7, 7))
    close(memory[:, 0], (7, 7, 0), 0)


def test_an_image_may_be_resized_by_another_thread():
    image = np.zeros((256, 256), np.uint8)

    def paint():
        for _ in range(100):
            with contextlib.suppress(ValueError):
                sinew.fill_image(image, RED)

    def resize():
        with contextlib.suppress(ValueError):
            image.resize((257 - len(image), 256), refcheck=False)

    race(paint, resize)
    sinew.fill_image(image, (9, 9, 9))
    assert (image == 9).all()


def test_an_unpickled_object_shares_nothing_with_its_buffers():
    buffers = []
    data = pickle.dumps(square(), protocol=5, buffer_callback=buffers.append)
    held = [bytearray(buffer) for buffer in buffers]
    twin = pickle.loads(data, buffers=held)
    for buffer in held:
        buffer[:] = b"\xff" * len(buffer)
    close(twin.triangles, square().triangles, 0)


@pytest.mark.parametrize(
    ("second", "writes", "waits"),
    [
        (slice(0, 8), (False, False), False),
        (slice(8, 16), (True, True), False),
        (slice(7, 16), (True, False), True),
        (slice(0, 8), (False, True), True),
    ],
)
def test_a_call_waits_only_for_one_that_clashes(second, writes, waits):
    memory, entered = U8.zeros(16), threading.Event()

    def borrow(which, part):
        borrows = Borrows()
        borrows.add("bytes", Pointer(U8, writes[which]), memory[part], None, len(memory[part]))
        return borrows

    other = threading.Thread(target=lambda: borrow(1, second).during(entered.set))

    def first_call():
        other.start()
        # Its own thread can always come in again.
        assert borrow(0, slice(0, 8)).during(lambda: True)
        return entered.wait(0.1 if waits else 60)

    assert borrow(0, slice(0, 8)).during(first_call) != waits
    other.join()
    assert entered.is_set()


def test_threads_that_write_one_object_lose_nothing():
    """Each dab reads the texels and writes them back, with the GIL released."""
    image = np.zeros((512, 512), np.uint8)
    canvas = sinew.Canvas(image, sinew.Layout(1))

    def add_one(_):
        canvas.dab(0, (256, 256), (1, 1, 1), radius=250, blend="add")

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(add_one, range(60)))
    assert set(np.unique(image)) == {0, 60}


def test_every_stream_says_what_it_holds_and_every_list_of_structs_its_count():
    """Where the description is silent, the checks would ask for too little."""
    structs = [it for it in vars(abi).values() if isinstance(it, type) and hasattr(it, "ctype")]
    owners = [(it.name, it._parameters, it._lengths) for it in EXPORTS] + [
        (
            it.__name__,
            [(name, field.ctype) for name, field in it._fields.items()],
            {name: field.length for name, field in it._fields.items()},
        )
        for it in structs
    ]
    for owner, members, lengths in owners:
        for (name, ctype), (following, _) in itertools.pairwise([*members, ("", None)]):
            held, length = getattr(ctype, "to", ctype), lengths.get(name)
            if getattr(held, "is_stream", False) and not owner.startswith("sinew_stream_"):
                assert length and length.element, f"{owner}: {name}"
            if following == name.removesuffix("s") + "_count" and isinstance(ctype, Pointer):
                assert length, f"{owner}: {name}"
