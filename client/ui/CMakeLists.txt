foreach(part input widgets hud menus)
  add_subdirectory(${part})
endforeach()
