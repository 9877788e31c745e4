foreach(folder base model search policy thesis planner synthetic training)
  add_subdirectory(${folder})
endforeach()
