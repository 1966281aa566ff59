examples = []
foreach name : ['hello', 'mult', 'saxpy', 'vadd', 'square', 'matmul']
  examples += executable(name, name + '.c', dependencies: kiln_dep)
endforeach
