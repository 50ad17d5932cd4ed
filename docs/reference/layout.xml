<doxygenlayout version="1.0">
  <!-- Descriptions come first, and functions before the many member types. -->
  <navindex>
    <tab type="mainpage" title=""/>
    <tab type="modules" title="Headers" intro="The public headers, and their topics:"/>
    <tab type="namespaces" title="">
      <tab type="namespacelist" title=""/>
      <tab type="namespacemembers" title=""/>
    </tab>
    <tab type="classes" title="">
      <tab type="classlist" title=""/>
      <tab type="classmembers" title=""/>
    </tab>
  </navindex>
  <class>
    <includes/>
    <detaileddescription title="Description"/>
    <memberdecl>
      <publicmethods title="Functions"/>
      <publicstaticmethods title="Static functions"/>
      <friends title="Friends"/>
      <publicattributes title="Data"/>
      <publicstaticattributes title="Constants"/>
      <nestedclasses title="Classes"/>
      <publictypes title="Types"/>
    </memberdecl>
    <memberdef>
      <constructors title="More on constructors"/>
      <functions title="More on functions"/>
      <related title="More on friends"/>
      <variables title="More on data"/>
      <typedefs title="More on types"/>
      <enums title="Enumerators"/>
    </memberdef>
  </class>
  <namespace>
    <briefdescription/>
    <memberdecl>
      <nestednamespaces title=""/>
      <classes title=""/>
      <concepts title=""/>
      <typedefs title="Types"/>
      <enums title=""/>
      <variables title="Constants"/>
      <functions title=""/>
    </memberdecl>
  </namespace>
  <group>
    <detaileddescription title="Description"/>
    <memberdecl>
      <nestedgroups title="Topics"/>
      <classes title=""/>
      <concepts title=""/>
      <typedefs title="Types"/>
      <enums title=""/>
      <variables title="Constants"/>
      <defines title="Macros"/>
      <functions title=""/>
    </memberdecl>
    <memberdef>
      <typedefs title="More on types"/>
      <enums title="Enumerators"/>
      <variables title="More on constants"/>
      <defines title="More on macros"/>
      <functions title="More on functions"/>
    </memberdef>
  </group>
</doxygenlayout>
