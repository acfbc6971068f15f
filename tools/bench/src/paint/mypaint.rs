//! libmypaint's tiled surface, loaded at run time so that the benchmark builds without it.

use std::ffi::{c_int, c_void};

use libloading::Library;
use sinew::image::Color;

type Surface = *mut c_void;
type DrawDab = unsafe extern "C" fn(
    Surface,
    f32,
    f32,
    f32,
    f32,
    f32,
    f32,
    f32,
    f32,
    f32,
    f32,
    f32,
    f32,
    f32,
) -> c_int;

const LIBRARIES: [&str; 3] = ["libmypaint-1.5.so.1", "libmypaint.so.0", "libmypaint.so"];

pub struct MyPaint {
    surface: Surface,
    begin: unsafe extern "C" fn(Surface),
    draw_dab: DrawDab,
    end: unsafe extern "C" fn(Surface, *mut [c_int; 4]),
    unref: unsafe extern "C" fn(Surface),
    _library: Library,
}

impl MyPaint {
    pub fn new(side: u32) -> Option<Self> {
        // SAFETY: the signatures are those of libmypaint 1.5 and 1.6, and the library stays loaded.
        unsafe {
            let library = LIBRARIES.iter().find_map(|name| Library::new(name).ok())?;
            // Only the calling thread's time is measured, so OpenMP must not share the tiles out.
            if let Ok(set_threads) =
                library.get::<unsafe extern "C" fn(c_int)>(b"omp_set_num_threads")
            {
                set_threads(1);
            }
            let new: unsafe extern "C" fn(c_int, c_int) -> Surface =
                *library.get(b"mypaint_fixed_tiled_surface_new").ok()?;
            let interface: unsafe extern "C" fn(Surface) -> Surface =
                *library.get(b"mypaint_fixed_tiled_surface_interface").ok()?;
            Some(Self {
                begin: *library.get(b"mypaint_surface_begin_atomic").ok()?,
                draw_dab: *library.get(b"mypaint_surface_draw_dab").ok()?,
                end: *library.get(b"mypaint_surface_end_atomic").ok()?,
                unref: *library.get(b"mypaint_surface_unref").ok()?,
                surface: interface(new(side as c_int, side as c_int)),
                _library: library,
            })
        }
    }

    /// Round dabs of hardness ½ and opacity ½, in one batch, which is its fastest way.
    pub fn dabs(&mut self, centers: &[[f32; 2]], radius: f32, color: Color) {
        let [r, g, b, _] = color.to_array().map(|level| f32::from(level) / 255.0);
        let mut changed = [0; 4];
        // SAFETY: the surface is alive, and `changed` has the layout of a MyPaintRectangle.
        unsafe {
            (self.begin)(self.surface);
            for &[x, y] in centers {
                (self.draw_dab)(
                    self.surface,
                    x,
                    y,
                    radius,
                    r,
                    g,
                    b,
                    0.5,
                    0.5,
                    1.0,
                    1.0,
                    0.0,
                    0.0,
                    0.0,
                );
            }
            (self.end)(self.surface, &mut changed);
        }
        assert!(changed[2] > 0, "libmypaint painted nothing");
    }
}

impl Drop for MyPaint {
    fn drop(&mut self) {
        // SAFETY: this is the surface's only reference.
        unsafe { (self.unref)(self.surface) }
    }
}
