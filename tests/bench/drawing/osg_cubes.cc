#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <tactus/core/error.h>
#include <tactus/render/mesh.h>

#include <array>
#include <osg/Geometry>
#include <osg/MatrixTransform>
#include <osgViewer/Viewer>

#include "tests/bench/drawing/cubes.h"

namespace tactus::bench {
namespace {

/// A compatibility context on a pixel buffer, since OpenSceneGraph's stock lighting is fixed-function.
class CompatibilityContext {
 public:
  CompatibilityContext() {
    const std::array<EGLint, 13> wanted{EGL_SURFACE_TYPE,
                                        EGL_PBUFFER_BIT,
                                        EGL_RENDERABLE_TYPE,
                                        EGL_OPENGL_BIT,
                                        EGL_RED_SIZE,
                                        8,
                                        EGL_ALPHA_SIZE,
                                        8,
                                        EGL_DEPTH_SIZE,
                                        24,
                                        EGL_STENCIL_SIZE,
                                        8,
                                        EGL_NONE};
    const std::array<EGLint, 5> size{EGL_WIDTH, CubeField::width, EGL_HEIGHT, CubeField::height, EGL_NONE};
    EGLConfig config = nullptr;
    EGLint count = 0;
    if (!eglInitialize(display_, nullptr, nullptr) || !eglBindAPI(EGL_OPENGL_API) ||
        !eglChooseConfig(display_, wanted.data(), &config, 1, &count) || count == 0) {
      fail("EGL has no pixel buffer for OpenSceneGraph");
    }
    surface_ = eglCreatePbufferSurface(display_, config, size.data());
    context_ = eglCreateContext(display_, config, EGL_NO_CONTEXT, nullptr);
    make_current();
  }
  CompatibilityContext(const CompatibilityContext&) = delete;
  CompatibilityContext& operator=(const CompatibilityContext&) = delete;
  ~CompatibilityContext() {
    eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(display_, context_);
    eglDestroySurface(display_, surface_);
  }

  void make_current() const { eglMakeCurrent(display_, surface_, surface_, context_); }

 private:
  EGLDisplay display_ = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
  EGLSurface surface_ = EGL_NO_SURFACE;
  EGLContext context_ = EGL_NO_CONTEXT;
};

osg::ref_ptr<osg::Geometry> osg_cube() {
  const Mesh mesh = box(Vec3(CubeField::cube_size));
  const MeshData& data = mesh.data();
  const auto array_of = [](const std::vector<Vec3>& values) {
    osg::ref_ptr<osg::Vec3Array> array = new osg::Vec3Array;
    for (const Vec3& value : values) array->push_back({value.x, value.y, value.z});
    return array;
  };
  osg::ref_ptr<osg::Geometry> cube = new osg::Geometry;
  cube->setUseDisplayList(false);
  cube->setUseVertexBufferObjects(true);
  cube->setVertexArray(array_of(data.positions));
  cube->setNormalArray(array_of(data.normals), osg::Array::BIND_PER_VERTEX);
  cube->addPrimitiveSet(new osg::DrawElementsUInt(GL_TRIANGLES, data.indices.begin(), data.indices.end()));
  return cube;
}

/// A MatrixTransform for each cube over one shared Geometry, with what the scene does not need turned off.
class OsgCubes : public Workload {
 public:
  explicit OsgCubes(CubeField field) : field_(std::move(field)) {
    const osg::ref_ptr<osg::Group> root = new osg::Group;
    const osg::ref_ptr<osg::Geometry> cube = osg_cube();
    for (const Pose& pose : field_.poses) {
      const Quat& turn = pose.rotation;
      nodes_.emplace_back(new osg::MatrixTransform(osg::Matrix(osg::Quat(turn.x, turn.y, turn.z, turn.w))));
      nodes_.back()->addChild(cube);
      root->addChild(nodes_.back());
    }
    root->getOrCreateStateSet()->setMode(GL_CULL_FACE, osg::StateAttribute::ON);

    viewer_->setThreadingModel(osgViewer::Viewer::SingleThreaded);
    viewer_->setUpViewerAsEmbeddedInWindow(0, 0, CubeField::width, CubeField::height);
    viewer_->setSceneData(root);
    osg::Camera& camera = *viewer_->getCamera();
    camera.setClearColor({0, 0, 0, 1});
    camera.setComputeNearFarMode(osg::CullSettings::DO_NOT_COMPUTE_NEAR_FAR);
    camera.setCullingMode(osg::CullSettings::VIEW_FRUSTUM_SIDES_CULLING);
    camera.setProjectionMatrixAsPerspective(CubeField::fov / degrees(1), double{CubeField::width} / CubeField::height,
                                            1, 1000);
    camera.setViewMatrixAsLookAt({0, 0, field_.eye_distance}, {0, 0, 0}, {0, 1, 0});
    viewer_->realize();
  }
  ~OsgCubes() override { context_.make_current(); }

  void resume() override { context_.make_current(); }

  void run() override {
    const Vec3 sway = CubeField::sway(steps_++);
    for (std::size_t i = 0; i < nodes_.size(); ++i) {
      const Vec3 position = field_.poses[i].position + sway;
      osg::Matrix matrix = nodes_[i]->getMatrix();
      matrix.setTrans(position.x, position.y, position.z);
      nodes_[i]->setMatrix(matrix);
    }
    viewer_->frame();
    glFinish();
  }

  std::vector<Measure> measure() override {
    return measure_picture([this] { run(); });
  }

 private:
  CubeField field_;
  CompatibilityContext context_;
  osg::ref_ptr<osgViewer::Viewer> viewer_ = new osgViewer::Viewer;
  std::vector<osg::ref_ptr<osg::MatrixTransform>> nodes_;
  std::int64_t steps_ = 0;
};

}  // namespace

std::unique_ptr<Workload> make_osg_cubes(const CubeField& field) { return std::make_unique<OsgCubes>(field); }

}  // namespace tactus::bench
