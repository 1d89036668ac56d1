//! Puts a scene on a canvas. plotters-canvas draws the shapes, and web-sys copies pictures and kept layers.

use js_sys::{Array, Math, Object, Reflect};
use neuron_lab::render::{FINENESS, Pen, Picture};
use neuron_lab::scene::{Primitive, Scene};
use plotters_canvas::CanvasBackend;
use std::collections::BTreeMap;
use wasm_bindgen::Clamped;
use wasm_bindgen::prelude::*;
use web_sys::{CanvasRenderingContext2d as Context, HtmlCanvasElement as Canvas, ImageData};

type Drawn = Result<(), JsValue>;

/// Pixels can only be stretched from a canvas, so every picture goes through the first of the spares.
const EASEL: u32 = 0;

/// One plot on its way to a canvas.
pub struct Painting<'a> {
    pub scene: &'a Scene,
    pub palette: &'a [u32],
    pub font: &'a str,
    /// The canvas's pixels to each of the plot's.
    pub scale: f64,
    /// Canvases out of sight. They are large, and only one plot moves at a time, so a page's widgets share them.
    pub spares: &'a Array,
}

/// What the steady layers were last drawn from, by the spare that holds each.
#[derive(Default)]
pub struct KeptLayers(BTreeMap<u32, Kept>);

#[derive(PartialEq)]
struct Kept {
    /// The spare's id, which any other widget that draws on it changes.
    stamp: String,
    size: [u32; 2],
    scale: f64,
    palette: Vec<u32>,
    font: String,
    shapes: Vec<Primitive>,
}

impl Painting<'_> {
    pub fn put_on(&self, canvas: &Canvas, kept: &mut KeptLayers) -> Drawn {
        let context = context_of(canvas, "alpha", false)?;
        for (place, (shapes, is_steady)) in (0..).zip(self.scene.layers()) {
            if is_steady {
                let layer = self.steady_layer(shapes, place, [canvas.width(), canvas.height()], kept)?;
                context.reset_transform()?;
                context.draw_image_with_html_canvas_element(&layer, 0.0, 0.0)?;
            } else {
                self.draw_layer(canvas, &context, shapes, place == 0)?;
            }
        }
        Ok(())
    }

    fn steady_layer(
        &self,
        shapes: &[Primitive],
        place: u32,
        size: [u32; 2],
        KeptLayers(kept): &mut KeptLayers,
    ) -> Result<Canvas, JsValue> {
        let layer = self.spare(EASEL + 1 + place)?;
        let wanted = Kept {
            stamp: layer.id(),
            size,
            scale: self.scale,
            palette: self.palette.into(),
            font: self.font.into(),
            shapes: shapes.into(),
        };
        if kept.get(&place) != Some(&wanted) {
            // Setting the size also clears it.
            layer.set_width(size[0]);
            layer.set_height(size[1]);
            layer.set_id(&Math::random().to_string());
            self.draw_layer(&layer, &context_of(&layer, "alpha", place > 0)?, shapes, place == 0)?;
            kept.insert(place, Kept { stamp: layer.id(), ..wanted });
        }
        Ok(layer)
    }

    fn draw_layer(&self, canvas: &Canvas, context: &Context, shapes: &[Primitive], is_lowest: bool) -> Drawn {
        let unit = self.scale / FINENESS;
        context.set_transform(unit, 0.0, 0.0, unit, 0.0, 0.0)?;
        context.set_line_cap("round");
        context.set_line_join("round");
        // At its own scale a picture is fine enough as it is, and smoothing takes three times as long.
        context.set_image_smoothing_enabled(self.scale > 1.0);
        let backend =
            CanvasBackend::with_canvas_object(canvas.clone()).ok_or("the canvas is in other use")?;
        let mut pen =
            Pen { backend, palette: self.palette, font: self.font, fineness: FINENESS, font_divisor: 1.0 };
        if is_lowest {
            pen.lay_paper(self.scene).map_err(JsError::from)?;
        }
        for shape in shapes {
            match Picture::of(shape, self.palette, self.scale) {
                Some(picture) => self.stretch(&picture, context)?,
                None => pen.draw(shape).map_err(JsError::from)?,
            }
        }
        Ok(())
    }

    fn stretch(&self, Picture { area, columns, pixels }: &Picture, context: &Context) -> Drawn {
        let image = ImageData::new_with_u8_clamped_array(Clamped(pixels.as_flattened()), *columns as u32)?;
        let easel = self.spare(EASEL)?;
        // Setting a size makes the canvas anew, which is slow, so it only ever grows.
        if easel.width() < image.width() {
            easel.set_width(image.width());
        }
        if easel.height() < image.height() {
            easel.set_height(image.height());
        }
        context_of(&easel, "willReadFrequently", true)?.put_image_data(&image, 0.0, 0.0)?;
        let [left, top, width, height] =
            [area.min.x, area.min.y, area.width(), area.height()].map(|length| FINENESS * length);
        context.draw_image_with_html_canvas_element_and_sw_and_sh_and_dx_and_dy_and_dw_and_dh(
            &easel,
            0.0,
            0.0,
            image.width().into(),
            image.height().into(),
            left,
            top,
            width,
            height,
        )
    }

    fn spare(&self, index: u32) -> Result<Canvas, JsValue> {
        if self.spares.get(index).is_undefined() {
            let document =
                web_sys::window().and_then(|window| window.document()).ok_or("there is no page")?;
            self.spares.set(index, document.create_element("canvas")?.into());
        }
        Ok(self.spares.get(index).unchecked_into())
    }
}

/// The option only counts the first time that a canvas is asked.
fn context_of(canvas: &Canvas, option: &str, value: bool) -> Result<Context, JsValue> {
    let options = Object::new();
    Reflect::set(&options, &option.into(), &value.into())?;
    Ok(canvas
        .get_context_with_context_options("2d", &options)?
        .ok_or("the canvas is in other use")?
        .unchecked_into())
}
