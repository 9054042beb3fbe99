# The bundled characters. Each sheet is made from source/, by source/make_images.py.
- name: walker
  sprites:
    - {name: stand, animation: "l,0,0,0,0,1,1,1,1,0,0,0,0,1,1,1,1,0,2,0,0,1,1,1,1@8"}
    - {name: walk, animation: "l,0-5@4"}
    - {name: jump, animation: 0@12 1@1}
    - {name: fall, animation: "l,0,1@5"}
    - {name: look_up, animation: 0@1}
    - {name: look_down, animation: 0@1}
    - {name: dash, animation: "l,0,1@2"}
    - name: attack
      animation: 0@1 1@4 2@1
      pivots: [{range: 0-2, x-offset: -3}]
    - {name: attack_up, animation: 0@1 1@1}
    - {name: attack_down, animation: 0@1 1@1}
    - {name: hurt, animation: 0@1}
    - {name: dead, animation: "l,0,1@8"}

- name: goblin
  sprites:
    - {name: stand, animation: "l,0,1@16"}
    - {name: walk, animation: "l,0-3@7"}
    - {name: jump, animation: 0@1}
    - {name: dash, animation: "l,0,1@2"}
    - {name: hurt, animation: 0@1}
    - {name: dead, animation: "l,0,1@8"}

- name: bat
  sprites:
    - {name: fly, animation: "l,0-3@5"}
    - {name: hurt, animation: 0@1}
    - {name: dead, animation: 0@1}

- name: marble
  sprites:
    - {name: roll, animation: 0-11@1}
