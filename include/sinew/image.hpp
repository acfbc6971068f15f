// Pixels in the caller's bytes.

#ifndef SINEW_IMAGE_HPP
#define SINEW_IMAGE_HPP

#include "constants.hpp"
#include "span.hpp"

namespace sinew {

/// A row-major image. Row 0 is the top one.
struct Image {
    using CType = sinew_image;

    Span<uint8_t> pixels;
    /// The bytes from one row to the next; 0 means packed.
    uint32_t stride = 0;
    uint32_t width = 0, height = 0;
    Format format = Format::rgba8;

    constexpr Image() = default;
    constexpr Image(Span<uint8_t> bytes, uint32_t columns, uint32_t rows, Format pixel_format,
                    uint32_t row_stride = 0)
        : pixels(bytes), stride(row_stride), width(columns), height(rows), format(pixel_format) {}

    /// An image in constant bytes, such as a texture in flash. Give it only to calls that read it.
    static constexpr Image read_only(Span<const uint8_t> bytes, uint32_t columns, uint32_t rows,
                                     Format pixel_format, uint32_t row_stride = 0) {
        return {{const_cast<uint8_t *>(bytes.data()), bytes.size()}, columns, rows, pixel_format, row_stride};
    }

    /// The bytes from one row to the next.
    constexpr size_t row_len() const {
        const size_t pixel = format == Format::r8 ? 1 : format == Format::rgb565 ? 2 : format == Format::rgb8 ? 3 : 4;
        return stride ? stride : pixel * width;
    }
};

} // namespace sinew

#endif
