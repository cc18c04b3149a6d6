#include "client/platform/web/webgl.hpp"

#include <emscripten/html5_webgl.h>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <utility>
#include <vector>

#include "common/core/error.hpp"

namespace gridfire {
namespace {

constexpr const char* vertex_shader = R"(#version 300 es
layout(location = 0) in vec2 position;
layout(location = 1) in vec4 colour;
layout(location = 2) in vec2 texel;
uniform vec4 view;
uniform vec2 texels;
out vec4 tint;
out vec2 place;
void main() {
  gl_Position = vec4(position * view.xy + view.zw, 0, 1);
  tint = colour;
  place = texel / texels;
})";

constexpr const char* fragment_shader = R"(#version 300 es
precision highp float;
uniform sampler2D picture;
in vec4 tint;
in vec2 place;
out vec4 pixel;
void main() { pixel = texture(picture, place) * tint; })";

struct WaitingDraw {
  WebTarget target;
  const WebTexture* picture;
  Blend blend;
  std::size_t quad_count;
};

struct WebContext {
  int number = 0;  ///< This rises each time that the context is restored.
  GLint view = 0;
  GLint texels = 0;
  GLint longest_side = 0;
  std::size_t indexed_quads = 0;
  std::vector<WaitingDraw> draws;
  std::vector<ScreenQuad> quads;    ///< These are the quads of `draws`, in their order.
  std::optional<WebTexture> white;  ///< This stands in for no texture.
};

/// A page has one canvas, and WebGL's calls act on it without naming it.
WebContext& web_context() {
  static WebContext context;
  return context;
}

void attach_shader(GLuint program, GLenum kind, const char* source) {
  const GLuint shader = glCreateShader(kind);
  glShaderSource(shader, 1, &source, nullptr);
  glCompileShader(shader);
  glAttachShader(program, shader);
}

/// OpenGL takes an offset into a buffer as a pointer.
const void* offset_as_pointer(std::size_t offset) { return std::bit_cast<const void*>(offset); }

void declare_attribute(GLuint index, GLint count, GLenum type, std::size_t offset) {
  glEnableVertexAttribArray(index);
  glVertexAttribPointer(index, count, type, type != GL_FLOAT, sizeof(Vertex), offset_as_pointer(offset));
}

void set_blend(Blend blend) {
  if (blend == Blend::replace) return glDisable(GL_BLEND);
  glEnable(GL_BLEND);
  glBlendFuncSeparate(blend == Blend::alpha ? GL_SRC_ALPHA : GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ONE,
                      GL_ONE_MINUS_SRC_ALPHA);
}

template <class Item>
void upload(GLenum buffer, const std::vector<Item>& items, GLenum usage) {
  glBufferData(buffer, static_cast<GLsizeiptr>(std::span(items).size_bytes()), items.data(), usage);
}

void index_waiting_quads(WebContext& context) {
  if (context.indexed_quads >= context.quads.size()) return;
  context.indexed_quads = std::bit_ceil(context.quads.size());
  std::vector<GLuint> indices;
  for (GLuint quad = 0; quad < context.indexed_quads; ++quad) {
    for (const GLuint corner : corners_of_triangles) indices.push_back(4 * quad + corner);
  }
  upload(GL_ELEMENT_ARRAY_BUFFER, indices, GL_STATIC_DRAW);
}

void aim_at(const WebTarget& target) {
  target.bind();
  // The canvas shows OpenGL's first row at the bottom. A texture's first row is its top.
  const Rect box = target.view.value_or(Rect({}, Vec2(target.size)));
  const float down = target.texture != nullptr ? 1 : -1;
  const Vec2 scale{2 / box.width, 2 * down / box.height};
  glUniform4f(web_context().view, scale.x, scale.y, -1 - box.left * scale.x, -down - box.top * scale.y);
}

class WebRenderTexture : public WebSurface<RenderTexture> {
 public:
  explicit WebRenderTexture(Vec2i size) : texture_({size, {}}) { target_ = {&texture_, size}; }

  const Texture& texture() override { return texture_; }

  Bitmap read_pixels() override {
    Bitmap pixels = Bitmap::filled(size(), {});
    submit_draws();
    texture_.bind_as_target();
    glReadPixels(0, 0, pixels.size.x, pixels.size.y, GL_RGBA, GL_UNSIGNED_BYTE, pixels.rgba.data());
    return pixels;
  }

 private:
  WebTexture texture_;
};

}  // namespace

void open_webgl() {
  EmscriptenWebGLContextAttributes attributes;
  emscripten_webgl_init_context_attributes(&attributes);
  attributes.majorVersion = 2;
  attributes.enableExtensionsByDefault = false;
  // The page's script has made the context already, with its other attributes.
  const auto handle = emscripten_webgl_create_context("#game", &attributes);
  if (handle == 0) throw Error("This browser gives the page no WebGL 2.");
  emscripten_webgl_make_context_current(handle);
  restore_webgl();
  web_context().white.emplace(Bitmap::filled({1, 1}, {}));
}

void restore_webgl() {
  const GLuint program = glCreateProgram();
  attach_shader(program, GL_VERTEX_SHADER, vertex_shader);
  attach_shader(program, GL_FRAGMENT_SHADER, fragment_shader);
  glLinkProgram(program);
  glUseProgram(program);

  WebContext& context = web_context();
  ++context.number;
  context.view = glGetUniformLocation(program, "view");
  context.texels = glGetUniformLocation(program, "texels");
  glGetIntegerv(GL_MAX_TEXTURE_SIZE, &context.longest_side);

  context.indexed_quads = 0;
  for (const GLenum kind : {GL_ELEMENT_ARRAY_BUFFER, GL_ARRAY_BUFFER}) {
    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBuffer(kind, buffer);
  }
  declare_attribute(0, 2, GL_FLOAT, offsetof(Vertex, position));
  declare_attribute(1, 4, GL_UNSIGNED_BYTE, offsetof(Vertex, colour));
  declare_attribute(2, 2, GL_FLOAT, offsetof(Vertex, texel));
}

void submit_draws() {
  WebContext& context = web_context();
  if (context.draws.empty()) return;
  upload(GL_ARRAY_BUFFER, context.quads, GL_STREAM_DRAW);
  const WaitingDraw* last = nullptr;
  std::size_t first_index = 0;
  for (const WaitingDraw& draw : context.draws) {
    const bool new_target = last == nullptr || draw.target != last->target;
    if (new_target) aim_at(draw.target);
    if (new_target || draw.blend != last->blend) set_blend(draw.blend);
    if (new_target || draw.picture != last->picture) {
      draw.picture->bind();
      const Vec2 texels(draw.picture->size());
      glUniform2f(context.texels, texels.x, texels.y);
    }
    const std::size_t indices = draw.quad_count * corners_of_triangles.size();
    glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(indices), GL_UNSIGNED_INT,
                   offset_as_pointer(first_index * sizeof(GLuint)));
    first_index += indices;
    last = &draw;
  }
  context.draws.clear();
  context.quads.clear();
}

WebTexture::WebTexture(Bitmap pixels) : pixels_(std::move(pixels)) {
  if (std::max(size().x, size().y) > web_context().longest_side) {
    throw Error("The graphics driver refused a picture of {} x {} pixels. Try a smaller window or a map with less art.",
                size().x, size().y);
  }
}

WebTexture::~WebTexture() {
  submit_draws();
  release();
}

void WebTexture::release() const {
  if (context_number_ == web_context().number) {
    glDeleteTextures(1, &name_);
    if (framebuffer_ != 0) glDeleteFramebuffers(1, &framebuffer_);
  }
  context_number_ = 0;
  framebuffer_ = 0;
}

void WebTexture::paste(const Bitmap& part, Vec2i corner) {
  submit_draws();
  pixels_.paste(part, corner);
  const auto [first, end] = stale_rows_.value_or(std::pair(corner.y, corner.y));
  stale_rows_ = {std::min(first, corner.y), std::max(end, corner.y + part.size.y)};
}

void WebTexture::bind() const {
  if (context_number_ == web_context().number) {
    glBindTexture(GL_TEXTURE_2D, name_);
    if (const auto rows = std::exchange(stale_rows_, std::nullopt)) {
      glTexSubImage2D(GL_TEXTURE_2D, 0, 0, rows->first, size().x, rows->second - rows->first, GL_RGBA, GL_UNSIGNED_BYTE,
                      &pixels_.rgba[sizeof(Colour) * size().x * rows->first]);
    }
    return;
  }
  release();
  context_number_ = web_context().number;
  stale_rows_.reset();
  glGenTextures(1, &name_);
  glBindTexture(GL_TEXTURE_2D, name_);
  const bool drawn_on = pixels_.rgba.empty();
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, size().x, size().y, 0, GL_RGBA, GL_UNSIGNED_BYTE,
               drawn_on ? nullptr : pixels_.rgba.data());
  for (const GLenum filter : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER})
    glTexParameteri(GL_TEXTURE_2D, filter, drawn_on ? GL_NEAREST : GL_LINEAR);
  for (const GLenum axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
    glTexParameteri(GL_TEXTURE_2D, axis, drawn_on ? GL_REPEAT : GL_CLAMP_TO_EDGE);
}

void WebTexture::bind_as_target() const {
  if (context_number_ != web_context().number) bind();
  if (framebuffer_ != 0) return glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
  glGenFramebuffers(1, &framebuffer_);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
  glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, name_, 0);
}

void WebTarget::bind() const {
  if (texture != nullptr) {
    texture->bind_as_target();
  } else {
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
  }
  glViewport(0, 0, size.x, size.y);
}

void WebTarget::clear(Colour colour) const {
  submit_draws();
  bind();
  const auto share = [](std::uint8_t channel) { return static_cast<float>(channel) / 255; };
  glClearColor(share(colour.r), share(colour.g), share(colour.b), share(colour.a));
  glClear(GL_COLOR_BUFFER_BIT);
}

void WebTarget::draw(std::span<const ScreenQuad> quads, Blend blend, const Texture* source) const {
  if (quads.empty()) return;
  WebContext& context = web_context();
  const WebTexture* picture = source != nullptr ? static_cast<const WebTexture*>(source) : &*context.white;
  context.draws.push_back({*this, picture, blend, quads.size()});
  context.quads.insert(context.quads.end(), quads.begin(), quads.end());
  index_waiting_quads(context);
}

std::unique_ptr<Texture> make_texture(const Bitmap& bitmap) { return std::make_unique<WebTexture>(bitmap); }

void paste_into(Texture& texture, const Bitmap& part, Vec2i corner) {
  static_cast<WebTexture&>(texture).paste(part, corner);
}

std::unique_ptr<RenderTexture> make_render_texture(Vec2i size) { return std::make_unique<WebRenderTexture>(size); }

}  // namespace gridfire
