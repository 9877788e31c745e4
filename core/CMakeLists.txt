foreach(folder base model formats search policy planner training)
  add_subdirectory(${folder})
endforeach()
